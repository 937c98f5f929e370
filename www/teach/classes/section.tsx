import { IMPORT_TYPES } from "../../../library/import/file-kinds.ts";
import { MAX_CLASSES } from "../../../library/import/limits.ts";
import { PickButton } from "../../photos/drop-zone.tsx";
import { useDropTarget } from "../../photos/incoming.ts";
import { addClass } from "../../project/edits.ts";
import { importExample, importFiles } from "../../project/import/run.ts";
import { importing } from "../../project/import/state.ts";
import { classes, isEmpty } from "../../project/store.ts";
import { ClassCard, cameraClass } from "./card.tsx";
import "./classes.css";
import { Icon } from "../parts/icon.tsx";
import { Section } from "../parts/section.tsx";
import { ThumbnailSize } from "../parts/thumbnail-size.tsx";
import { ImportReport } from "./import-report.tsx";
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
      <h3>Drop any folder of photos</h3>
      <p class="muted">
        They need no labels: Whisker asks about a few and guesses the rest. With a folder for each
        class, it trains at once.
      </p>
      <div class="row">
        <PickButton class="primary" folder onFiles={importFiles}>
          <Icon name="folder" /> Choose a folder
        </PickButton>
        <button
          type="button"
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

export function CollectSection() {
  const { over, handlers } = useDropTarget(importFiles);
  const isFull = classes.value.length >= MAX_CLASSES;
  return (
    <Section
      step="collect"
      purpose="Photos of each thing to tell apart."
      tools={classes.value.length > 0 && <ThumbnailSize />}
    >
      <div class={over ? "classes stack over" : "classes stack"} {...handlers}>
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
        </div>
        <ImportReport />
        <ReadingQuestion />
        {isEmpty.value && <Welcome />}
        <div class="class-cards">
          {classes.value.map((each) => (
            <ClassCard key={each.id} photoClass={each} />
          ))}
        </div>
      </div>
    </Section>
  );
}
