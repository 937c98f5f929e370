// Check my homework: marks a student's w and b, or costs, against the run that the settings describe.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, fixed, messageOf } from "../../../../library/text/format.ts";
import type { Homework, Marking } from "../../../../pkg/whisker.js";
import { PickButton } from "../../../photos/drop-zone.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { setName } from "../../data.ts";
import { settings } from "../../experiment.ts";
import { SIDE } from "../../types.ts";
import { following } from "../ask.ts";
import { type FigureProps, Idea } from "../parts.tsx";
import { handedIn } from "./hand-in.ts";
import "./homework.css";
import { readCosts } from "./pasted-costs.ts";
import { SlipAdvice } from "./slips.tsx";

const COSTS_COMPARED = 5;

const read = async (work: File | string): Promise<Homework> =>
  typeof work === "string"
    ? readCosts(work)
    : (await import("./npz.ts")).readParameters(work, SIDE * SIDE * 3);

const marked = following(() => {
  const work = handedIn.value;
  if (work === undefined) return undefined;
  const asked = { work, rate: settings.rate.value, iterations: settings.iterations.value };
  return async (lab) => {
    try {
      const homework = await read(work);
      return {
        ...asked,
        homework,
        marking: await lab.mark(homework, asked.rate, asked.iterations),
      };
    } catch (error) {
      return { ...asked, problem: messageOf(error) };
    }
  };
});

function headline({ matches, slips, isExact }: Marking): string {
  if (matches && isExact) return "It matches. Your program does what the lesson’s does.";
  if (matches)
    return "It fits, as far as anyone can tell. At this rate the descent swings so hard that two right programs part ways. For a sure check, use 0.005.";
  if (!slips.length)
    return "It does not match, and none of the common slips gives these numbers. Check that you start from zeros and use the same photos, then compare your code with the NumPy in idea 8.";
  if (isExact) return "It does not match, but this slip gives exactly your numbers.";
  return `It does not match. ${slips.length > 1 ? "Any of these slips gives" : "This slip gives"} numbers like yours.`;
}

function Comparison({ homework, expected }: { homework: Homework; expected: number[] }) {
  const rows: [string, number][] =
    "costs" in homework
      ? homework.costs.costs.map(([at, cost]) => [`Cost at ${count(at)}`, cost])
      : [["b", homework.parameters.b]];
  return (
    <table class="numbers">
      <thead>
        <tr>
          <td />
          <th scope="col">Yours</th>
          <th scope="col">The lesson’s</th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, COSTS_COMPARED).map(([name, value], row) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{fixed(value, 6)}</td>
            <td>{fixed(expected[row] ?? 0, 6)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Verdict() {
  const [work, result] = [handedIn.value, marked.value];
  if (work === undefined) return null;
  const { rate, iterations } = settings;
  if (result?.work !== work || result.rate !== rate.value || result.iterations !== iterations.value)
    return <p class="fine">Running the exercise, and each common slip…</p>;
  const name = typeof work === "string" ? undefined : work.name;
  if ("problem" in result)
    return (
      <Notice tone="error">
        <span data-testid="problem" data-file={name}>
          {name && <b>{name}: </b>}
          {result.problem}
        </span>
      </Notice>
    );
  const { homework, marking } = result;
  return (
    <div class="stack marking" data-testid="marking" data-matches={String(marking.matches)}>
      <p class={marking.matches ? "right" : ""}>
        {name && `${name}: `}
        {headline(marking)}
      </p>
      {marking.slips.length > 0 && (
        <ul>
          {marking.slips.map((slip) => (
            <SlipAdvice key={slip.kind} slip={slip} />
          ))}
        </ul>
      )}
      {marking.slips.length > 1 && !name && (
        <p class="fine">Your w and b would tell them apart better than your costs can.</p>
      )}
      <Comparison homework={homework} expected={marking.expected} />
    </div>
  );
}

function Form({ data }: FigureProps) {
  const pasted = useSignal("");
  const outcome = useRef<HTMLDivElement>(null);
  const work = handedIn.value;
  const isMarked = work !== undefined && marked.value?.work === work;
  // A file may be dropped anywhere on the page.
  useLayoutEffect(() => {
    if (isMarked) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [work, isMarked]);
  return (
    <>
      <p class="fine">
        It is checked against {count(settings.iterations.value)} iterations at rate{" "}
        {settings.rate.value}, as set at the top of the page, on the raw pixels of{" "}
        {setName(data.id)}.
      </p>
      {data.id === "drawn" && (
        <Notice tone="warning">
          Homework done on the course’s photos cannot match the drawn set. Drop the course’s two .h5
          files on this page first.
        </Notice>
      )}
      <label class="field">
        <span>Your costs</span>
        <textarea
          rows={5}
          spellcheck={false}
          placeholder={"Cost after iteration 0: 0.693147\nCost after iteration 100: …"}
          data-testid="homework-costs"
          value={pasted}
          onInput={({ currentTarget }) => (pasted.value = currentTarget.value)}
        />
      </label>
      <div class="row">
        <button
          type="button"
          class="primary"
          data-testid="check-homework"
          onClick={() => (handedIn.value = pasted.value)}
        >
          Check these costs
        </button>
        <PickButton
          accept=""
          testId="homework-input"
          onFiles={([first]) => (handedIn.value = first?.file)}
        >
          Choose w and b (.npz)
        </PickButton>
      </div>
      <div ref={outcome} class="outcome" role="status">
        <Verdict />
      </div>
    </>
  );
}

export function HomeworkCheck({ data }: FigureProps) {
  const text = (
    <>
      <p>
        Have you written the exercise yourself? Paste the costs that your program printed, or save
        its w and b and drop the file anywhere on this page.
      </p>
      <pre class="source">np.savez("homework.npz", w=w, b=b)</pre>
      <p>
        If they do not match, Whisker makes the common mistakes itself, one at a time, to see which
        of them gives your numbers. Nothing leaves this device.
      </p>
    </>
  );
  return (
    <Idea title="Check my homework" text={text}>
      <Form data={data} />
    </Idea>
  );
}
