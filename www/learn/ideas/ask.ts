// How a figure gets its numbers from the lab.
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { messageOf } from "../../../library/text/format.ts";
import { onDemand } from "../../../library/workers/connection.ts";
import { whileBusy } from "../../status.ts";
import { lessonData } from "../data.ts";
import type { LessonData } from "../types.ts";
import type { Lab } from "./lab.ts";
import labUrl from "./lab.ts?worker&url";

type Question<T> = (lab: Remote<Lab>) => Promise<T>;

const call = onDemand<Lab>(labUrl);
let opened: { data: LessonData; ready: Promise<unknown> } | undefined;

export const labProblem = signal<string | undefined>();

async function askAbout<T>(data: LessonData, question: Question<T>): Promise<T> {
  if (opened?.data !== data) {
    const earlier = opened?.ready.catch(() => {});
    const open = () => call((lab) => lab.load(data.file));
    labProblem.value = undefined;
    opened = { data, ready: Promise.resolve(earlier).then(open) };
  }
  await opened.ready;
  return call(question);
}

/**
 * The lab's answer to a question that `pose` builds from signals. One question is out at a time,
 * and those overtaken meanwhile are dropped, so a fast hand never builds a queue.
 */
export function following<T>(
  pose: (data: LessonData) => Question<T> | undefined,
): ReadonlySignal<T | undefined> {
  const answer = signal<T | undefined>();
  let next: { data: LessonData; question: Question<T> } | undefined;
  let answeredOn: LessonData | undefined;
  let asking = false;

  /** Sends the waiting question, if any. The result is a function that shows the outcome. */
  function askNext(): Promise<() => void> | undefined {
    if (!next) return undefined;
    const { data, question } = next;
    next = undefined;
    const ifCurrent = (show: () => void) => () => data === lessonData.peek() && show();
    return askAbout(data, question).then(
      (found) =>
        ifCurrent(() => {
          answeredOn = data;
          answer.value = found;
        }),
      (error) => ifCurrent(() => (labProblem.value = messageOf(error))),
    );
  }

  async function keepUp(): Promise<void> {
    asking = true;
    for (let out = askNext(); out; out ??= askNext()) {
      const show = await out;
      // Asking first lets the lab work while the page draws.
      out = askNext();
      show();
    }
    asking = false;
  }

  effect(() => {
    const data = lessonData.value;
    if (data !== answeredOn) answer.value = undefined;
    const question = data && pose(data);
    if (!data || !question) return;
    next = { data, question };
    if (!asking) void whileBusy(keepUp);
  });
  return answer;
}
