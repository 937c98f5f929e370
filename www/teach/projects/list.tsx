import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../library/text/format.ts";
import { importing } from "../../project/import/state.ts";
import { openProject, startProject } from "../../project/projects.ts";
import { type Listing, listings, unsavedSavers } from "../../project/savers.ts";
import { projectId } from "../../project/store.ts";
import {
  deleteProject,
  erasedAt,
  eraseProject,
  restoreProject,
  TRASH_DAYS,
} from "../../project/trash.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icon.tsx";

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

const sizeOf = ({ classCount, photoCount }: Listing) =>
  `${counted(classCount, "class", "classes")}, ${counted(photoCount, "photo")}`;

interface RowProps {
  listing: Listing;
  testId: string;
  bin: { testId: string; label: string };
  question: string;
  answers: ComponentChildren;
  children: ComponentChildren;
}

/** The bin only asks. The answers appear on a line of their own, away from the pointer. */
function Row({ listing, testId, bin, question, answers, children }: RowProps) {
  const [isAsking, setAsking] = useState(false);
  return (
    <li data-testid={testId} data-name={listing.name} data-count={listing.photoCount}>
      {children}
      <button
        type="button"
        class="quiet small"
        data-testid={bin.testId}
        aria-label={`${bin.label} ${listing.name}`}
        aria-expanded={isAsking}
        onClick={() => setAsking(true)}
      >
        <Icon name="bin" />
      </button>
      {isAsking && (
        <div class="project-question">
          <p role="alert">{question}</p>
          <div class="row">
            {answers}
            <Action testId="keep-project" onClick={() => setAsking(false)}>
              Keep
            </Action>
          </div>
        </div>
      )}
    </li>
  );
}

const Erase = ({ listing: { id, name } }: { listing: Listing }) => (
  <Action testId="confirm-erase" danger onClick={() => eraseProject(id, name)}>
    Erase for good
  </Action>
);

function ProjectRow({ listing, onOpen }: { listing: Listing; onOpen(): void }) {
  const { id, name, savedAt } = listing;
  // A full disk may have no room even to mark a project as deleted.
  const needsRoom = unsavedSavers.value.some(({ problem }) => problem.value?.cause === "full");
  const until = savedAt ? `for ${TRASH_DAYS} days` : "until this tab closes";
  return (
    <Row
      listing={listing}
      testId="project"
      bin={{ testId: "delete-project", label: "Delete" }}
      question={`Delete this project? You can restore it ${until}.`}
      answers={
        <>
          <Action testId="confirm-delete" danger onClick={() => deleteProject(id, name)}>
            Delete
          </Action>
          {needsRoom && <Erase listing={listing} />}
        </>
      }
    >
      <button type="button" class="quiet project-open" data-testid="open-project" onClick={onOpen}>
        <span>
          <bdi>{name}</bdi> {id === projectId.value && <span class="badge">open</span>}
        </span>
        <span class="fine">
          {sizeOf(listing)} · {savedAt ? moment.format(savedAt) : "not saved, only in this tab"}
        </span>
      </button>
    </Row>
  );
}

function DeletedRow({ listing }: { listing: Listing }) {
  const { id, name, savedAt, deletedAt = 0 } = listing;
  return (
    <Row
      listing={listing}
      testId="trashed-project"
      bin={{ testId: "erase-project", label: "Erase" }}
      question="Erase this project and its photos now? That cannot be undone."
      answers={<Erase listing={listing} />}
    >
      <p class="project-summary">
        <bdi>{name}</bdi>
        <span class="fine">
          {sizeOf(listing)} · kept until{" "}
          {savedAt ? day.format(erasedAt(deletedAt)) : "this tab closes"}
        </span>
      </p>
      <Action testId="restore-project" onClick={() => restoreProject(id)}>
        Restore
      </Action>
    </Row>
  );
}

export function ProjectList({ onClose }: { onClose: () => void }) {
  const kept = listings.value.filter(({ deletedAt }) => !deletedAt);
  const deleted = listings.value.filter(({ deletedAt }) => deletedAt);
  const switchTo = (id?: string) => {
    void (id ? openProject(id) : startProject());
    onClose();
  };
  return (
    <Dialog title="Your projects" onClose={onClose}>
      {importing.value && <p class="fine">Opening another project stops the import under way.</p>}
      {kept.length === 0 && <p class="muted">None yet. A project is kept from its first change.</p>}
      <ul class="project-list">
        {kept.map((listing) => (
          <ProjectRow key={listing.id} listing={listing} onOpen={() => switchTo(listing.id)} />
        ))}
      </ul>
      <div class="row spread">
        <button type="button" class="primary" data-testid="new-project" onClick={() => switchTo()}>
          New project
        </button>
        <p class="fine">Projects live in this browser only. Download one to keep or share it.</p>
      </div>
      {deleted.length > 0 && (
        <>
          <h3>Recently deleted</h3>
          <ul class="project-list">
            {deleted.map((listing) => (
              <DeletedRow key={listing.id} listing={listing} />
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
