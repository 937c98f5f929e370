import { NOT_LOADED } from "../ui/connection.ts";

/** For the `catch` of code that is fetched on demand: each browser has its own words for that. */
export function notLoaded(cause: unknown): never {
  throw new Error(NOT_LOADED, { cause });
}
