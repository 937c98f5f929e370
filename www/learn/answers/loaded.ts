// Everything that the first screen can do without, as one download.
export { answer, prepare } from "./answer.ts";
export { Results } from "./results.tsx";
export { Snapshot } from "./snapshot.tsx";
