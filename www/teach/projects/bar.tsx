import { useState } from "preact/hooks";
import { counted } from "../../../library/text/format.ts";
import { renameProject } from "../../project/edits.ts";
import { saver, stranded } from "../../project/savers.ts";
import { persistent } from "../../project/storage/persistence.ts";
import { isEmpty, projectId, projectName } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";
import { NameField } from "../parts/name-field.tsx";
import { PackingStatus } from "../parts/packing.tsx";
import { downloadProject, packing } from "./download.ts";
import { ProjectList } from "./list.tsx";
import "./projects.css";

function SaveState() {
  const { problem, unsaved, saved } = saver.value;
  const { project, revision } = saved.value;
  const savedCount = revision > 0 ? (project?.photos.size ?? 0) : 0;
  const hasFailed = problem.value || stranded.value.length > 0;
  const state = hasFailed ? "failed" : unsaved.value ? "saving" : revision ? "saved" : "new";
  const words = {
    new: "Your work saves itself in this browser.",
    saving: `Saving… ${counted(savedCount, "photo")} saved so far.`,
    saved: `Saved in this browser: ${counted(savedCount, "photo")}.`,
    failed: problem.value ? "Not saved." : "Another project is not saved.",
  };
  return (
    <p class="fine save-state" data-testid="save-state" data-state={state} data-photos={savedCount}>
      {words[state]}{" "}
      {hasFailed && (
        <button type="button" class="small" onClick={() => scrollTo(0, 0)}>
          Why?
        </button>
      )}
      {savedCount > 0 && state !== "failed" && !persistent.value && (
        <span data-testid="not-persistent">It may clear them, so download a copy.</span>
      )}
    </p>
  );
}

export function ProjectBar() {
  const id = projectId.value;
  const [listing, setListing] = useState(false);
  return (
    <>
      <header class="project-bar">
        <h1 class="visually-hidden">Teach</h1>
        <div>
          <NameField
            key={id}
            owner={id}
            name={projectName.value}
            label="Project name"
            testId="project-name"
            // A field that is removed while in use reports a change, by when another project is open.
            onRename={(typed) => id === projectId.peek() && renameProject(typed)}
          />
          <SaveState />
        </div>
        <div class="row">
          <button type="button" data-testid="projects" onClick={() => setListing(true)}>
            <Icon name="folder" /> Projects
          </button>
          <button
            type="button"
            data-testid="save-project"
            disabled={isEmpty.value || packing.isRunning.value}
            onClick={downloadProject}
          >
            <Icon name="download" /> Download project
          </button>
        </div>
      </header>
      <PackingStatus packing={packing} />
      {listing && <ProjectList onClose={() => setListing(false)} />}
    </>
  );
}
