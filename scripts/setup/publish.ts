import { existsSync } from "node:fs";
import { cp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import course from "../../data/course.json" with { type: "json" };
import networks from "../../data/networks.json" with { type: "json" };
import { SetupError } from "./shell.ts";

const COURSE_SET = course.converted.name;

/** Copies into a site what it may publish. The course photos have no licence, so only if asked. */
export async function publishData(
  data: string,
  site: string,
  { withCoursePhotos = false } = {},
): Promise<void> {
  const target = join(site, "data");
  await rm(target, { recursive: true, force: true });
  if (withCoursePhotos) {
    if (!existsSync(join(data, COURSE_SET)))
      throw new SetupError("The course photos were asked for, but could not be had.");
    await cp(join(data, COURSE_SET), join(target, COURSE_SET));
  }
  const credits = [];
  for (const { title, licence, source, served } of Object.values(networks)) {
    const file = join("weights", served.file);
    if (!existsSync(join(data, file))) continue;
    await cp(join(data, file), join(target, file));
    credits.push(
      `${served.file} is ${title}, from https://huggingface.co/${source.repository}, under the ${licence} licence. Whisker converted it to ONNX and rounded its weights.\n`,
    );
  }
  if (credits.length) await writeFile(join(target, "weights/NOTICE.txt"), credits);
}
