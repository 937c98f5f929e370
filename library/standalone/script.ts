// The script tag. It makes one global, `whisker`, since p5.js has a `loadModel` of its own.
import { WhiskerError } from "../errors.ts";
import type { FileInput } from "../inputs.ts";
import { loadModel as loadContents, type Model } from "../models/model.ts";

const FROM_DISK =
  "A page that is opened from disk may not read other files. Use the model.js of Whisker's p5.js sketch, or put the page on a web server.";

const fetched = (address: string | URL) =>
  fetch(address).catch((cause) => {
    const reason = location.protocol === "file:" ? FROM_DISK : "Check the address.";
    throw new WhiskerError("Unreadable", `The model did not load. ${reason}`, { cause });
  });

/** Loads an exported `.onnx` file from its address or its contents. */
async function loadModel(file: FileInput | string | URL): Promise<Model> {
  return loadContents(typeof file === "string" || file instanceof URL ? await fetched(file) : file);
}

Object.assign(globalThis, { whisker: { loadModel } });
