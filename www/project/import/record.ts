import { anySignal } from "../../../library/compat.ts";
import { readPhoto } from "../../../library/photos/read.ts";
import type { Pixels } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import { survivorOf } from "../edits.ts";
import { newId } from "../ids.ts";
import { whileOpen } from "../store.ts";
import { Intake } from "./intake.ts";
import { importReport, newReport, whileImporting } from "./state.ts";

/** Faster than this, frames are too alike to teach anything. */
const FRAME_MS = 150;

/** "camera 2027-01-31 14.05.09.250.jpg", in local time. */
function frameName(): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return `camera ${local.toISOString().slice(0, -1).replace("T", " ").replaceAll(":", ".")}.jpg`;
}

/** Adds frames to a class until `released` aborts, and at least one. One undo takes back all. */
export function record(
  grab: () => Promise<Pixels | undefined>,
  classId: string,
  released: AbortSignal,
): Promise<void> {
  const undone = new AbortController();
  const signal = anySignal(whileOpen(), undone.signal);
  const recording = newId();
  const report = newReport();
  const intake = new Intake(report, { classId }, undone);
  return whileImporting(async () => {
    try {
      do {
        const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
        const frame = await grab();
        if (!frame) return;
        const name = frameName();
        const wanted = { features: [], copy: true, identify: true, signal };
        const { id, copy } = await readPhoto(frame, wanted);
        const planned = { path: name, name, className: "", heldOut: false, recording };
        const arrivals = id && copy ? [{ ...planned, id, copy }] : [];
        signal.throwIfAborted();
        intake.commit(arrivals);
        await pause;
      } while (!released.aborted && survivorOf(classId));
    } catch (error) {
      report.refused.push({ path: "The camera", reason: messageOf(error) });
      if (!signal.aborted) importReport.value = report;
    }
  });
}
