// Everything that the first screen can do without, as one download.
export { answer } from "./answer.ts";
export { warmUp } from "./prepare.ts";
export { Results } from "./results.tsx";
export { Snapshot } from "./snapshot.tsx";
