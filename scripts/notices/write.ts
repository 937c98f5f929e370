// The notices of everything that the site and the package ship, in one text file.
import { readFileSync, writeFileSync } from "node:fs";
import { group } from "d3-array";
import type { Plugin } from "vite";
import { NETWORKS } from "../../library/networks.ts";
import { SetupError } from "../setup/shell.ts";
import { unlessFresh } from "../setup/stamp.ts";
import { shippedCrates } from "./crates.ts";
import { type Dependency, standardTexts } from "./dependency.ts";
import { importedPackages, shippedPackages } from "./packages.ts";

const NOTICES = "pkg/notices.txt";
const SOURCES = [
  "scripts/notices",
  "Cargo.lock",
  "package-lock.json",
  "data/networks.json",
  "LICENSE",
];

const unlisted = (name: string, licence: string, address: string, author: string): Dependency => ({
  name,
  version: "",
  licence,
  address,
  authors: [author],
  texts: standardTexts(licence),
});

/** Compilers and bundlers put some of their own code into what they build. */
const TOOLCHAIN = [
  unlisted(
    "Rust's standard library",
    "MIT OR Apache-2.0",
    "https://github.com/rust-lang/rust",
    "The Rust Project Contributors",
  ),
  unlisted(
    "Vite's and Rolldown's helpers",
    "MIT",
    "https://github.com/vitejs/vite",
    "VoidZero Inc. and contributors",
  ),
];

const WEIGHTS = Object.values(NETWORKS).map(({ title, licence, source }) =>
  unlisted(
    title,
    licence,
    `https://huggingface.co/${source.repository}`,
    source.repository.split("/")[0] ?? "",
  ),
);

const heading = (title: string) => `${title}\n${"-".repeat(title.length)}`;

function entry({ name, version, licence, authors, address, texts }: Dependency): string {
  if (!texts.length) throw new SetupError(`No licence was found for ${name}, which Whisker ships.`);
  const by = authors.map((author) => author.replace(/\s*[<(].*/, "")).join(", ");
  return `${`${name} ${version}`.trim()}, ${licence}${by && `, by ${by}`}\n  ${address}`.trimEnd();
}

/** Each text once, after the names of all that use it. */
function licenceTexts(dependencies: Dependency[]): string[] {
  const uses = dependencies.flatMap(({ name, texts }) => texts.map((text) => ({ name, text })));
  return [...group(uses, ({ text }) => text.replaceAll(/\s/g, "")).values()].map((same) => {
    const names = [...new Set(same.map(({ name }) => name))].join(", ");
    return `${"=".repeat(100)}\nFor ${names}\n\n${same[0]?.text.replaceAll("\r", "").trimEnd()}`;
  });
}

/** Leaves the notices in `pkg/`. They follow the imports and the lock files by themselves. */
export async function writeNotices(): Promise<void> {
  const imported = importedPackages();
  await unlessFresh("notices", { inputs: SOURCES, settings: imported, outputs: [NOTICES] }, () => {
    const sections = {
      "Networks, which Whisker converts to ONNX, rounding their weights": WEIGHTS,
      JavaScript: shippedPackages(imported),
      Rust: shippedCrates(),
      "From the tools that build Whisker": TOOLCHAIN,
    };
    const parts = [
      readFileSync("scripts/notices/preface.txt", "utf8").trimEnd(),
      ...Object.entries(sections).map(([title, list]) =>
        [heading(title), ...list.map(entry).sort()].join("\n"),
      ),
      `${heading("Whisker's own licence")}\n${readFileSync("LICENSE", "utf8").trimEnd()}`,
      ...licenceTexts(Object.values(sections).flat()),
    ];
    // The byte-order mark tells a browser the encoding where the host does not.
    writeFileSync(NOTICES, `\uFEFF${parts.join("\n\n")}\n`);
  });
}

/** Puts the notices on the site, where the page's footer links to them. */
export const publishNotices = (): Plugin => ({
  name: "publish-notices",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "notices.txt", source: readFileSync(NOTICES) });
  },
});
