import { IMPORT_TYPES } from "../../../library/import/file-kinds.ts";
import { MAX_CLASSES } from "../../../library/import/limits.ts";
import { PickButton } from "../../photos/drop-zone.tsx";
import { useDropTarget } from "../../photos/incoming.ts";
import { addClass } from "../../project/edits.ts";
import { importExample, importFiles } from "../../project/import/run.ts";
import { importing } from "../../project/import/state.ts";
import { classes, isEmpty } from "../../project/store.ts";
import { ClassCard, cameraClass } from "./card.tsx";
import { ImportProgress } from "./import-progress.tsx";
import { SelectionBar } from "./selection-bar.tsx";
import "./classes.css";
import { Icon } from "../parts/icon.tsx";
import { HistoryButtons } from "./history-buttons.tsx";
import { ImportReport } from "./import-report.tsx";
import { PileCard } from "./pile.tsx";
import { ReadingQuestion } from "./reading-question.tsx";

function addAndName(): void {
  addClass();
  requestAnimationFrame(() => {
    const field = [...document.querySelectorAll<HTMLInputElement>(".class-card input[type=text]")];
    field.at(-1)?.focus();
    field.at(-1)?.select();
  });
}

function startWithCamera(): void {
  cameraClass.value = addClass();
  addClass();
}

function Welcome() {
  return (
    <div class="dropzone welcome">
      <h2>Teach it your own classes</h2>
      <p class="muted">
        Drop a folder with one folder of photos for each class, or a zip of one. The model trains by
        itself, on this device.
      </p>
      <div class="row">
        <button
          type="button"
          class="primary"
          data-testid="example"
          disabled={importing.value}
          onClick={importExample}
        >
          Try an example
        </button>
        <button type="button" data-testid="start-camera" onClick={startWithCamera}>
          <Icon name="camera" /> Use the camera
        </button>
      </div>
      <p class="fine">
        Also opens saved Whisker projects, tables of labels (.csv), Teachable Machine projects (.tm)
        and course data sets (.h5).
      </p>
    </div>
  );
}

export function ClassesColumn() {
  const { over, handlers } = useDropTarget(importFiles);
  const isFull = classes.value.length >= MAX_CLASSES;
  return (
    <section
      class={over ? "classes stack over" : "classes stack"}
      aria-label="Classes"
      {...handlers}
    >
      <div class="classes-toolbar">
        <div class="row">
          <button
            type="button"
            class="small"
            data-testid="add-class"
            data-once
            disabled={isFull}
            onClick={addAndName}
          >
            <Icon name="plus" /> {isFull ? `${MAX_CLASSES} classes is the limit` : "Add a class"}
          </button>
          <PickButton
            class="small"
            testId="folder-input"
            folder
            instead="To add a folder on this device, compress it in the Files app and import the zip."
            onFiles={importFiles}
          >
            <Icon name="folder" /> Add a folder
          </PickButton>
          <PickButton
            class="small"
            testId="import-input"
            accept={IMPORT_TYPES}
            onFiles={importFiles}
          >
            <Icon name="file" /> Open a file
          </PickButton>
          <HistoryButtons />
        </div>
        <ImportProgress />
      </div>
      <ImportReport />
      <ReadingQuestion />
      {isEmpty.value && <Welcome />}
      {classes.value.map((each) => (
        <ClassCard key={each.id} photoClass={each} />
      ))}
      <PileCard />
      <SelectionBar />
    </section>
  );
}
