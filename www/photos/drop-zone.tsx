import type { ComponentChildren } from "preact";
import { whileBusy } from "../status.ts";
import { deliver, incomingOf, type OnFiles, useDropTarget } from "./incoming.ts";
import "./photos.css";
import { canPickFolders, filtersByKnownTypes } from "./pickers.ts";

/** Some systems give the last three no type. */
const PHOTOS = "image/*,.heic,.heif,.avif";
export const PHOTOS_AND_VIDEOS = `${PHOTOS},video/*`;

interface PickProps {
  onFiles: OnFiles;
  testId?: string | undefined;
  /** Pick a whole folder. */
  folder?: boolean;
  /** What to say in place of a folder's button, on a device that cannot pick folders. */
  instead?: string;
  accept?: string;
  /** More classes for the button, such as `primary` or `small`. */
  class?: string;
  children: ComponentChildren;
}

export function PickButton({ onFiles, testId, folder, accept = PHOTOS, ...props }: PickProps) {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = incomingOf(input.files ?? []);
    // Otherwise picking the same files again would do nothing.
    input.value = "";
    if (files.length) void whileBusy(async () => deliver(files, onFiles));
  };
  if (folder && !canPickFolders) return props.instead && <span class="fine">{props.instead}</span>;
  const filter = filtersByKnownTypes && accept !== PHOTOS ? {} : { accept };
  return (
    <label class={`button pick ${props.class ?? ""}`}>
      {props.children}
      <input
        type="file"
        class="visually-hidden"
        multiple
        data-testid={testId}
        onChange={onChange}
        {...(folder ? { webkitdirectory: true } : filter)}
      />
    </label>
  );
}

interface ZoneProps {
  onFiles: OnFiles;
  title: ComponentChildren;
  testId?: string;
  /** Also offer to pick a folder. Dropped folders always work. */
  folders?: boolean;
  accept?: string;
  /** More buttons. */
  children?: ComponentChildren;
}

export function DropZone({
  onFiles,
  title,
  testId,
  folders,
  accept = PHOTOS,
  children,
}: ZoneProps) {
  const { over, handlers } = useDropTarget(onFiles);
  return (
    <div class={over ? "dropzone over" : "dropzone"} {...handlers}>
      <p class="dropzone-title">{title}</p>
      <div class="row">
        <PickButton class="primary" onFiles={onFiles} testId={testId} accept={accept}>
          Choose photos
        </PickButton>
        {folders && (
          <PickButton onFiles={onFiles} folder>
            Choose a folder
          </PickButton>
        )}
        {children}
      </div>
    </div>
  );
}
