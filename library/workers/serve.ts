// The worker's end of the bridge.
import { expose, type TransferHandler, transferHandlers } from "comlink";
import { host } from "#workers/host";
import { isRefusal } from "../errors.ts";

type Decoders = Record<string, string>;
let decoders: Decoders = {};

/** In a worker, the bytes of one of the `decoders` in `#files`. */
export const loadDecoder = (name: string) => host.load(decoders[name] as string);

/** Takes a lock for life, and gives its name. Pages on plain HTTP have no locks, nor has Node. */
function holdLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    if (!globalThis.isSecureContext) return resolve(undefined);
    const name = `whisker-worker-${crypto.randomUUID()}`;
    const forever = () => new Promise(() => resolve(name));
    navigator.locks.request(name, forever).catch(() => resolve(undefined));
  });
}

/** Comlink sends only an error's name, message and stack, but restores whatever it is sent. */
function sendErrorKinds(): void {
  const usual = transferHandlers.get("throw") as TransferHandler<
    { value: unknown },
    { value: object }
  >;
  const { serialize } = usual;
  usual.serialize = (thrown) => {
    const sent = serialize(thrown);
    if (isRefusal(thrown.value)) Object.assign(sent[0].value, { kind: thrown.value.kind });
    return sent;
  };
}

export interface Startable {
  /** Gives the name of a lock that comes free when the worker dies, where there are locks. */
  start(module: WebAssembly.Module, decoders: Decoders): Promise<string | undefined>;
}

/** Offers `jobs` to a `WasmConnection`, which first sends the compiled module for `init`. */
export function serve(
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
  jobs: object,
): void {
  const start: Startable["start"] = async (module, addresses) => {
    decoders = addresses;
    await init({ module_or_path: module });
    return holdLock();
  };
  sendErrorKinds();
  expose({ ...jobs, start }, host.parent());
}
