import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { missingInScripts, missingInStyles } from "../support/compatibility.js";

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => pattern.test(path))
    .map((path) => [path, readFileSync(path, "utf8")]);

const without = (allowed, found) => found.filter((name) => !allowed.includes(name));

/** Whisker's own code does without these where they are missing. */
const OPTIONAL = [
  "navigator.deviceMemory",
  "navigator.serial",
  ".requestPort()",
  ".requestVideoFrameCallback()",
  ".cancelVideoFrameCallback()",
  "VideoFrame",
  ".copyTo()",
  ".dispose()", // Mediabunny's own method by that name, which is never missing
];
/** Dependencies test for these before they use them, or have a method of their own by that name. */
const GUARDED = [
  "AbortSignal.any", // library/compat.ts
  "Symbol.asyncDispose", // zip.js
  "Symbol.dispose", // wasm-bindgen, Preact's signals
  "Uint8Array.fromHex", // noble-hashes
  ".toHex()", // noble-hashes
  ".moveBefore()", // Preact
  ".fallback()", // valibot's own
  ".grow()", // of a wasm memory, in libheif
  ".setStatus()", // libheif's own
  ...[".resize()", ".transferToFixedLength()"], // Mediabunny
  // Mediabunny's ways to decode, which packing a video again does not use.
  ...["AudioDecoder", "AudioDecoder.isConfigSupported", "EncodedAudioChunk"],
  ...["VideoDecoder", "VideoDecoder.isConfigSupported", "EncodedVideoChunk"],
];
/** Without these a page looks a little plainer, or scrolls a little slower. */
const COSMETIC = [
  "contain-intrinsic-block-size",
  "content-visibility",
  "grid-template-rows: subgrid",
  "overflow-anchor",
  "resize",
  "scrollbar-width",
];

describe("the oldest browsers that Whisker supports", () => {
  test("have all that its own code uses", () => {
    const sources = ["www", "library"]
      .flatMap((folder) => filesIn(folder, /(?<!\.d|node|compat)\.tsx?$/))
      .filter(([path]) => !/^library.(node|command)\b/.test(path));
    assert.deepEqual(without(OPTIONAL, missingInScripts(sources)), []);
  });

  test("have all that the built page, its workers and their dependencies use", () => {
    // p5.js only goes into a download. It offers sketches sensors and the like, which ours leaves alone.
    const found = missingInScripts(filesIn("dist", /(?<!p5\.min-[\w-]+)\.js$/));
    assert.deepEqual(without([...OPTIONAL, ...GUARDED], found), []);
  });

  test("have all that the styles use", () => {
    const css = filesIn("dist", /\.css$/).map(([, text]) => text);
    assert.deepEqual(without(COSMETIC, missingInStyles(css.join("\n"))), []);
  });

  test("are known to lack these", () => {
    const script = `Promise.withResolvers(); Map.groupBy(a, f); AbortSignal.any([]); a.union(b);
      requestIdleCallback(f); element.showPopover(); RegExp("a", "v"); using x = y;
      structuredClone(a.toSorted()); AbortSignal.timeout(1); URL.createObjectURL(a);`;
    assert.deepEqual(missingInScripts([["a.js", script]]), [
      ...[".showPopover()", ".union()", "AbortSignal.any", "Map.groupBy", "Promise.withResolvers"],
      ...["RegExp flag v", "requestIdleCallback", "using"],
    ]);
    const css = `@starting-style {} a:has(b):popover-open {
      color: light-dark(red, blue); field-sizing: content; writing-mode: sideways-lr; gap: 0 }`;
    assert.deepEqual(missingInStyles(css), [
      ...[":popover-open", "@starting-style", "field-sizing", "light-dark()"],
      "writing-mode: sideways-lr",
    ]);
  });
});

test("no built script imports a worker's entry, which WebKit would run twice", () => {
  const scripts = filesIn("dist/assets", /\.js$/);
  const entries = scripts.map(([path]) => basename(path)).filter((name) => /worker-/.test(name));
  assert.ok(entries.length >= 2);
  for (const [path, code] of scripts)
    for (const [, imported] of code.matchAll(/\b(?:from|import)\s*\(?["'`]\.\/(.+?)["'`]/g))
      assert.ok(!entries.includes(imported), `${path} imports ${imported}`);
});
