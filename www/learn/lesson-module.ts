import { notLoaded } from "../../library/workers/connection.ts";
import { loadOnce } from "../../library/workers/once.ts";
import init from "../../pkg/whisker.js";

/** Starts the lesson's wasm on the page's own thread, for work that takes a moment only. */
export const startLesson = loadOnce(() => init().catch(notLoaded));
