import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pinned from "../../data/course.json" with { type: "json" };
import { checked, downloadPinned, readPinned, writeWhole } from "./download.ts";
import { announce } from "./setup.ts";

/** Leaves the converted course set in `folder`, unless it is there and whole. */
export async function prepareCourseSet(folder: string, course = pinned): Promise<void> {
  const path = join(folder, course.converted.name);
  if (await readPinned(path, course.converted).catch(() => false)) return;

  announce("Getting the course set, once");
  const local = process.env.WHISKER_DATA;
  const files = await Promise.all(
    course.files.map((file) => {
      const urls = course.folders.map((address) => address + file.name);
      return local ? readPinned(join(local, file.name), file) : downloadPinned(urls, file);
    }),
  );
  const hdf5 = await import("../../pkg/whisker-hdf5.js");
  hdf5.initSync({
    module: await readFile(new URL("../../pkg/whisker-hdf5_bg.wasm", import.meta.url)),
  });
  const converted = Buffer.from(hdf5.convertCourseFiles(files));
  await writeWhole(path, checked(converted, course.converted, "The converted set"));
  console.log("  The course set is ready.");
}
