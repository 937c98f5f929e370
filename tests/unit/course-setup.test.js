import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";
import course from "../../data/course.json" with { type: "json" };
import { prepareCourseSet } from "../../library/node/course.ts";
import { serve } from "../../library/node/serve.ts";
import { COURSE_SET, needs, shared } from "../support/data.js";

const FILES = shared("data/catvnoncat");
const scratch = () => mkdtempSync(join(tmpdir(), "whisker-"));

describe("getting the course set", () => {
  let host;
  let folder;
  const converted = () => join(folder, course.converted.name);
  const prepareFrom = (...paths) =>
    prepareCourseSet(folder, { ...course, folders: paths.map((path) => host.url + path) });

  beforeEach(async () => {
    delete process.env.WHISKER_DATA;
    folder = scratch();
    const wrong = scratch();
    for (const { name } of course.files) writeFileSync(join(wrong, name), "something else");
    host = await serve({ "/right/": FILES, "/wrong/": wrong }, 0);
    host.wrong = wrong;
  });
  afterEach(() => {
    host.server.closeAllConnections();
    host.server.close();
  });

  test(
    "falls back to the second address, and mends a cut file",
    needs(FILES, COURSE_SET),
    async () => {
      writeFileSync(converted(), "cut short");
      await prepareFrom("wrong/", "right/");
      assert.ok(readFileSync(converted()).equals(readFileSync(COURSE_SET)));
      assert.equal(readFileSync(converted()).length, course.converted.bytes);
      // Once it is there, no address is needed.
      await prepareFrom();
    },
  );

  test("refuses files with another hash, downloaded or local, and writes nothing", async () => {
    await assert.rejects(prepareFrom("wrong/", "absent/"), {
      name: "SetupError",
      message: /SHA-256.*404/,
    });
    process.env.WHISKER_DATA = host.wrong;
    await assert.rejects(prepareFrom(), { name: "SetupError", message: /SHA-256/ });
    process.env.WHISKER_DATA = scratch();
    await assert.rejects(prepareFrom(), {
      name: "SetupError",
      message: /Cannot read .*catvnoncat\.h5/,
    });
    assert.ok(!existsSync(converted()));
  });

  test("says so when the host is not there", async () => {
    host.server.close();
    await assert.rejects(prepareFrom("right/"), {
      name: "SetupError",
      message: /cannot be reached/,
    });
  });
});
