import { kindOf } from "../../library/import/file-kinds.ts";
import { type Incoming, usePageDrop } from "../photos/incoming.ts";
import { importFiles } from "../project/import/run.ts";
import { loading, startProjects } from "../project/start.ts";
import { classes } from "../project/store.ts";
import { CheckSection } from "./check.tsx";
import { useChangeToasts } from "./classes/change-toasts.ts";
import { CollectSection } from "./classes/section.tsx";
import { SelectionBar } from "./classes/selection-bar.tsx";
import { Overview } from "./overview.tsx";
import { AcceptSelected } from "./pile/review.tsx";
import { PileSection } from "./pile/section.tsx";
import { ProjectBar } from "./projects/bar.tsx";
import { StorageNotices } from "./projects/storage-notices.tsx";
import { sortPhotos, UseSection } from "./use/section.tsx";
import { Viewer } from "./why/viewer.tsx";
import "./teach.css";

startProjects();

/** A drop that misses every target joins the pile to be sorted, unless it may bring classes. */
function onStrayDrop(files: Incoming[]): unknown {
  const isToTeach =
    classes.value.length === 0 ||
    files.every(({ path }) => /archive|table|workbook/.test(kindOf(path) ?? ""));
  return isToTeach ? importFiles(files) : sortPhotos(files);
}

export function TeachView() {
  if (loading.value)
    return <div class="skeleton" role="status" aria-label="Opening your project" />;
  return <OpenProject />;
}

function OpenProject() {
  usePageDrop(onStrayDrop);
  useChangeToasts();
  return (
    <div class="teach">
      <div class="teach-head stack">
        <ProjectBar />
        <StorageNotices />
      </div>
      <Overview />
      <div class="teach-body">
        <CollectSection />
        <PileSection />
        <CheckSection />
        <UseSection />
        <SelectionBar>
          <AcceptSelected />
        </SelectionBar>
      </div>
      <Viewer />
    </div>
  );
}
