import { loading, startLibrary } from "../project/library.ts";
import { ClassesColumn } from "./classes/column.tsx";
import { ModelCard } from "./model/card.tsx";
import { ProjectBar } from "./projects/bar.tsx";
import { StorageNotices } from "./projects/storage-notices.tsx";
import { DoubtsCard } from "./report/doubts.tsx";
import { UseCard } from "./use/card.tsx";
import { SortedCard } from "./use/sorted.tsx";
import "./teach.css";

startLibrary();

export function TeachView() {
  if (loading.value)
    return <div class="skeleton" role="status" aria-label="Opening your project" />;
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
