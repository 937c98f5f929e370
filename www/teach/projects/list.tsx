import { useLayoutEffect, useState } from "preact/hooks";
import { counted } from "../../../library/text/format.ts";
import { importing } from "../../project/import/state.ts";
import {
  addProject,
  deleteProject,
  type Listing,
  openProject,
  projectList,
} from "../../project/projects.ts";
import { projectId } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Icon } from "../parts/icon.tsx";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface RowProps {
  listing: Listing;
  onOpen: () => void;
  onDelete: () => void;
}

function Row({
  listing: { id, name, classCount, photoCount, savedAt },
  onOpen,
  onDelete,
}: RowProps) {
  const [confirming, setConfirming] = useState(false);
  return (
    <li data-testid="project" data-name={name} data-count={photoCount}>
      <button type="button" class="quiet project-open" data-testid="open-project" onClick={onOpen}>
        <span>
          <bdi>{name}</bdi> {id === projectId.value && <span class="badge">open</span>}
        </span>
        <span class="fine">
          {counted(classCount, "class", "classes")}, {counted(photoCount, "photo")} ·{" "}
          {savedAt ? when.format(savedAt) : "not saved, only in this tab"}
        </span>
      </button>
      <div class="row">
        <button
          type="button"
          class="quiet small"
          data-testid="delete-project"
          aria-label={confirming ? `Keep ${name}` : `Delete ${name}`}
          onClick={() => setConfirming(!confirming)}
        >
          {confirming ? "Keep" : <Icon name="bin" />}
        </button>
        {confirming && (
          <button
            type="button"
            class="small danger"
            data-testid="confirm-delete"
            onClick={onDelete}
          >
            Delete for good
          </button>
        )}
      </div>
    </li>
  );
}

export function ProjectList({ onClose }: { onClose: () => void }) {
  const [listings, setListings] = useState<Listing[]>();
  const refreshAfter = (work?: Promise<void>) =>
    whileBusy(async () => {
      await work;
      setListings(await projectList());
    });
  const switchTo = (id?: string) => {
    void (id ? openProject(id) : addProject());
    onClose();
  };
  useLayoutEffect(() => void refreshAfter(), []);
  return (
    <Dialog title="Your projects" onClose={onClose}>
      {importing.value && <p class="fine">Opening another project stops the import under way.</p>}
      {listings?.length === 0 && (
        <p class="muted">None yet. A project is kept from its first class.</p>
      )}
      <ul class="project-list">
        {listings?.map((listing) => (
          <Row
            key={listing.id}
            listing={listing}
            onOpen={() => switchTo(listing.id)}
            onDelete={() => refreshAfter(deleteProject(listing.id))}
          />
        ))}
      </ul>
      <div class="row spread">
        <button type="button" class="primary" data-testid="new-project" onClick={() => switchTo()}>
          New project
        </button>
        <p class="fine">Projects live in this browser only. Download one to keep or share it.</p>
      </div>
    </Dialog>
  );
}
