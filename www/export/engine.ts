// The parts of a standalone script. The wasm modules are the very ones that this page runs.
import { decoders, visionWasm } from "#files";
import { host } from "#workers/host";
import { type EngineFiles, SCRIPT_NAME, scriptTag } from "../../library/standalone/link.ts";
import { notLoaded } from "../../library/workers/connection.ts";
import workerUrl from "../../target/standalone/engine.js?url";
import scriptUrl from "../../target/standalone/script.js?url";

export const NOTICES_URL = "./notices.txt";

export const siteFile = (address: string) => host.load(address).catch(notLoaded);

export const siteText = async (address: string) =>
  new TextDecoder().decode(await siteFile(address));

export async function engineFiles(): Promise<EngineFiles> {
  const [worker, vision, libheif] = await Promise.all([
    siteFile(workerUrl),
    siteFile(visionWasm),
    siteFile(decoders.libheif),
  ]);
  return { worker, vision, libheif };
}

/** The script for a script tag. */
export async function scriptFile(): Promise<{ path: string; content: Blob }> {
  const text = await scriptTag(await siteText(scriptUrl), await engineFiles());
  return { path: SCRIPT_NAME, content: new Blob([text], { type: "text/javascript" }) };
}
