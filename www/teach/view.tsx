import { kindOf } from "../../library/import/file-kinds.ts";
import { type Incoming, usePageDrop } from "../photos/incoming.ts";
import { importFiles } from "../project/import/run.ts";
import { loading, startProjects } from "../project/start.ts";
import { classes } from "../project/store.ts";
import { useChangeToasts } from "./classes/change-toasts.ts";
import { ClassesColumn } from "./classes/column.tsx";
import { ModelCard } from "./model-card.tsx";
import { ProjectBar } from "./projects/bar.tsx";
import { StorageNotices } from "./projects/storage-notices.tsx";
import { DoubtsCard } from "./report/doubts.tsx";
import { UseCard } from "./use/card.tsx";
import { SortedCard } from "./use/sorted.tsx";
import { sortPhotos } from "./use/sorting.ts";
import "./teach.css";

startProjects();

/** A drop that misses every target is sorted, unless it cannot be. */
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
      <div class="teach-wide stack">
        <ProjectBar />
        <StorageNotices />
      </div>
      <ClassesColumn />
      <div class="teach-panels stack">
        <ModelCard />
        <UseCard />
      </div>
      <div class="teach-wide stack">
        <DoubtsCard />
        <SortedCard />
      </div>
    </div>
  );
}
