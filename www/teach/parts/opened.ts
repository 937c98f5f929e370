import { signal } from "@preact/signals";
import { onClose, type Photo } from "../../project/store.ts";

/** The id of the photo that is shown large. */
export const opened = signal<string | undefined>();

export function openPhoto(photo?: Photo): void {
  opened.value = photo?.id;
}

onClose(openPhoto);
