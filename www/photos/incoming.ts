// The ways that files arrive: picked, dropped or pasted.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isPhotoName } from "../../library/import/file-kinds.ts";
import { view } from "../route.ts";
import { whileBusy } from "../status.ts";

export interface Incoming {
  file: File;
  /** From the folder that was given, such as `pets/cats/1.jpg`. Otherwise the file's name. */
  path: string;
}

/** The page shows as busy until a returned promise settles. */
export type OnFiles = (files: Incoming[]) => unknown;

export const incomingOf = (files: Iterable<File>): Incoming[] =>
  Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name }));

/** An exported model that was given by itself, and not inside a folder. */
export const isModelFile = ({ path }: Incoming): boolean => /^[^/]*\.onnx$/i.test(path);

let onModelFiles: OnFiles | undefined;

/** From now on, model files go to `onFiles`, wherever they are picked, dropped or pasted. */
export function divertModelFiles(onFiles: OnFiles): void {
  onModelFiles = onFiles;
}

export function deliver(files: Incoming[], onFiles: OnFiles): unknown {
  // In Learn and Teach, a model that strayed in among photos must not take them away.
  const isForUse = view.peek() === "use" ? files.some(isModelFile) : files.every(isModelFile);
  return ((files.length > 0 && isForUse && onModelFiles) || onFiles)(files);
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Chrome lists 100 entries at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (!some.length) return children.sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const child of some) children.push(child);
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<Incoming[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isDirectory) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry);
      return (await Promise.all(children.map(filesUnder))).flat();
    }
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ file, path }];
  } catch {
    // An empty stand-in gets the entry reported by name, where leaving it out would hide it.
    return [{ file: new File([], entry.name), path }];
  }
}

/** Asking whether an item is a folder waits for the disk. Past this many, photos are not asked. */
const FEW_ITEMS = 100;

/** A folder can be called "x.jpg". Systems give it a small size, or one of whole blocks. */
const isSurelyPhoto = ({ name, size }: File) =>
  isPhotoName(name) && size > 2 ** 18 && size % 512 !== 0;

/** Call it during the event: afterwards the browser empties the transfer. */
async function filesIn(transfer: DataTransfer): Promise<Incoming[]> {
  const items = Array.from(transfer.items);
  const found = items.map((item) => {
    const file = item.getAsFile();
    const mayBeFolder = items.length <= FEW_ITEMS || !file || !isSurelyPhoto(file);
    const entry = mayBeFolder ? item.webkitGetAsEntry() : null;
    return entry?.isDirectory ? filesUnder(entry) : incomingOf(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

const hasFiles = (transfer: DataTransfer | null): transfer is DataTransfer =>
  !!transfer?.types.includes("Files");

/** Takes an event's files, unless a more specific target already has. */
function accept(event: Event, transfer: DataTransfer | null, onFiles: OnFiles): void {
  if (event.defaultPrevented || !hasFiles(transfer)) return;
  event.preventDefault();
  void whileBusy(async () => deliver(await filesIn(transfer), onFiles));
}

/** Spread `handlers` on an element to make it take drops. `over` is true while files hover. */
export function useDropTarget(onFiles: OnFiles) {
  const [over, setOver] = useState(false);
  const handlers = {
    onDragOver(event: DragEvent) {
      if (!hasFiles(event.dataTransfer)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      accept(event, event.dataTransfer, onFiles);
    },
  };
  return { over, handlers };
}

/** Takes files that are pasted, or dropped anywhere but on a drop target. */
export function usePageDrop(onFiles: OnFiles): void {
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const allow = (event: DragEvent) => hasFiles(event.dataTransfer) && event.preventDefault();
    addEventListener("dragover", allow, options);
    addEventListener("drop", (event) => accept(event, event.dataTransfer, latest.current), options);
    addEventListener(
      "paste",
      (event) => accept(event, event.clipboardData, latest.current),
      options,
    );
    return () => listening.abort();
  }, []);
}
