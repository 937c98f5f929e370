// How the page and its workers are built for the browsers that Whisker supports.
import type { Plugin, UserConfig } from "vite";

/** Older ones get www/public/supported.js's message. tests/unit/old-browsers.test.js holds the build to them. */
export const OLDEST_BROWSERS = { safari: "16.4", chrome: "111", firefox: "121" };

/** Newer syntax, in scripts and in styles, is rewritten for these. */
export const TARGET = [
  ...Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version),
  `ios${OLDEST_BROWSERS.safari}`,
];

/**
 * WebKit runs a worker's entry a second time when a chunk imports it, which gives the worker a
 * second set of listeners and state. So in a worker that loads chunks later, all that they could
 * share with the entry goes into a chunk of its own. The build fails if one still imports the entry.
 */
function keepEntryPrivate(): Plugin {
  const entries = new Set<string>();
  let loadsChunks = false;
  const name = (id: string) => (loadsChunks && !entries.has(id) ? "shared" : null);
  return {
    name: "keep-entry-private",
    moduleParsed({ id, isEntry, dynamicallyImportedIds }) {
      if (isEntry) entries.add(id);
      loadsChunks ||= dynamicallyImportedIds.length > 0;
    },
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { groups: [{ name, debugName: "shared", tags: ["$initial"] }] },
    }),
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const entry = chunks.find(({ isEntry }) => isEntry)?.fileName ?? "";
      for (const { fileName, imports, dynamicImports } of chunks)
        if ([...imports, ...dynamicImports].includes(entry))
          this.error(`${fileName} imports its worker's entry, which WebKit would run twice.`);
    },
  };
}

export const WORKERS: UserConfig["worker"] = { format: "es", plugins: () => [keepEntryPrivate()] };
