import { chance } from "../../../library/text/format.ts";
import type { Answer } from "../../../pkg/whisker-vision.js";
import { nameOf } from "../model/names.ts";
import type { Task } from "../model/task.ts";
import { colourOf, Swatch } from "../parts/swatch.tsx";
import "./verdict.css";

const LIKELIEST = 4;

function remarkOn({ unsure, torn }: Answer): string {
  if (torn) return "No class is likely enough.";
  return unsure ? "It is unlike anything the model was taught." : "The model’s best guess.";
}

interface Props {
  task: Task;
  answer: Answer;
  /** Otherwise the bars keep the classes' order, so that live ones do not swap places. */
  isRanked?: boolean;
}

/** An answer in full: the verdict, and a bar for each of the likeliest classes. */
export function Verdict({ task, answer, isRanked }: Props) {
  const ranked = [...answer.probabilities.entries()].sort((a, b) => b[1] - a[1]);
  const shown = ranked.slice(0, LIKELIEST);
  if (!isRanked) shown.sort((a, b) => a[0] - b[0]);
  return (
    <div class={answer.unsure ? "full-verdict unsure" : "full-verdict"}>
      <p class="figure clipped">
        {!answer.unsure && <Swatch classId={task.classIds[answer.label]} />}
        {answer.unsure ? "Not sure" : nameOf(task, answer.label)}
      </p>
      <p class="fine">{remarkOn(answer)}</p>
      <dl>
        {shown.map(([label, probability]) => (
          <div key={label} style={{ ...colourOf(task.classIds[label]), "--chance": probability }}>
            <dt class="clipped">{nameOf(task, label)}</dt>
            <dd>{chance(probability)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
