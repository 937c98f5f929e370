import { type Incoming, useDropTarget } from "../../photos/incoming.ts";
import { movePhotos } from "../../project/edits.ts";
import { clearSelection, DRAGGED_PHOTOS } from "./selection.ts";

/** For a class or, with no id, the pile: takes dropped files, and photos dragged from another. */
export function usePhotoDrop(classId: string | undefined, onFiles: (files: Incoming[]) => unknown) {
  const files = useDropTarget(onFiles);
  const isOurs = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes(DRAGGED_PHOTOS);
  const handlers = {
    ...files.handlers,
    onDragOver(event: DragEvent) {
      event.stopPropagation();
      if (isOurs(event)) event.preventDefault();
      else files.handlers.onDragOver(event);
    },
    onDrop(event: DragEvent) {
      if (!isOurs(event)) return files.handlers.onDrop(event);
      event.preventDefault();
      movePhotos(event.dataTransfer?.getData(DRAGGED_PHOTOS).split(" ") ?? [], classId);
      clearSelection();
    },
  };
  return { over: files.over, handlers };
}
