// The build, under settings that users have: Cargo's, and npm's own options.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { targetFolder, wasmEnvironment } from "../../scripts/setup/cargo.ts";
import { output } from "../../scripts/setup/shell.ts";
import { folderOf, newFolder } from "../support/archives.js";
import { commitAll, run } from "../support/package.js";

describe("Cargo's settings", () => {
  test("RUSTFLAGS keep SIMD and the user's own flags, but not this computer's processor", () => {
    const flagsFor = (env) => wasmEnvironment(env).CARGO_ENCODED_RUSTFLAGS?.split("\x1f");
    const SIMD = ["-C", "target-feature=+simd128"];
    assert.equal(flagsFor({}), undefined);
    assert.deepEqual(flagsFor({ RUSTFLAGS: "" }), SIMD);
    assert.deepEqual(flagsFor({ CARGO_ENCODED_RUSTFLAGS: "-L\x1fa b" }), ["-L", "a b", ...SIMD]);
    const flags = flagsFor({ RUSTFLAGS: "-C target-cpu=native  --cfg mine -Ctarget-cpu=znver3" });
    assert.deepEqual(flags, ["--cfg", "mine", ...SIMD]);
    const settings = output("rustc", ["--print=cfg", "--target=wasm32-unknown-unknown", ...flags]);
    assert.match(settings, /^mine$.*simd128/ms);
  });

  test("the modules are looked for where build.target-dir puts them", (t) => {
    const { env } = process;
    t.after(() => Object.assign(process, { env }));
    const elsewhere = newFolder();
    const home = folderOf([["config.toml", `build.target-dir = ${JSON.stringify(elsewhere)}`]]);
    const { CARGO_TARGET_DIR: _, ...others } = env;
    process.env = { ...others, CARGO_HOME: home };
    assert.equal(targetFolder(), elsewhere);
  });
});

test("no built module holds a folder of the builder's", () => {
  const modules = readdirSync("pkg").filter((name) => name.endsWith("_bg.wasm"));
  assert.ok(modules.length > 0);
  for (const name of modules) {
    const bytes = readFileSync(join("pkg", name));
    for (const folder of [homedir(), process.cwd(), "registry/src"])
      assert.ok(!bytes.includes(`${folder}/`), `${name} holds ${folder}`);
  }
});

describe("on a fresh clone", () => {
  const addressOf = (path) => JSON.stringify(pathToFileURL(resolve(path)));

  /** A repository that prepares itself as Whisker does, with one line in place of the long build. */
  async function smallRepository() {
    const manifest = {
      name: "whisker-classifier",
      version: "1.0.0",
      bin: "pkg/bin/command.js",
      files: ["pkg"],
      scripts: { prepare: "node run.mjs prepare.mjs" },
      devDependencies: { tsx: "file:tsx" },
    };
    const tsx = createRequire(import.meta.url)
      .resolve("tsx/esm/api")
      .replace(/cjs$/, "mjs");
    const repository = folderOf([
      ["package.json", JSON.stringify(manifest)],
      ["run.mjs", readFileSync("scripts/run.mjs")],
      [
        "prepare.mjs",
        `import { cpSync } from "node:fs";
        import { undoLinkToClone } from ${addressOf("scripts/package/global-install.ts")};
        cpSync("command.js", "pkg/bin/command.js");
        undoLinkToClone();`,
      ],
      ["command.js", '#!/usr/bin/env node\nconsole.log("installed")'],
      ["tsx/package.json", '{ "name": "tsx", "exports": { "./esm/api": "./api.mjs" } }'],
      ["tsx/api.mjs", `export * from ${addressOf(tsx)};`],
    ]);
    await run(repository, ["npm", "install", "--package-lock-only", "--ignore-scripts"], OFFLINE);
    return repository;
  }
  const OFFLINE = { npm_config_offline: "true", npm_config_audit: "false" };

  test("`npm pack --dry-run` installs what the build needs, and builds", async () => {
    const repository = await smallRepository();
    await run(repository, ["npm", "pack", "--dry-run"], OFFLINE);
    assert.ok(existsSync(join(repository, "pkg/bin/command.js")));
  });

  test("`npm install -g` from a git URL leaves a command that runs", async () => {
    const [repository, prefix] = [await smallRepository(), newFolder()];
    await commitAll(repository);
    const url = `git+${pathToFileURL(repository)}`;
    await run(prefix, ["npm", "install", "-g", "--prefix", prefix, url], OFFLINE);
    assert.equal(await run(prefix, [join(prefix, "bin/whisker-classifier")]), "installed");
  });
});
