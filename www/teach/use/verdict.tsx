import { chance } from "../../../library/text/format.ts";
import type { Answer } from "../../../pkg/whisker-vision.js";
import { nameOf } from "../model/names.ts";
import type { Task } from "../model/task.ts";

const LIKELIEST = 4;

function remarkOn({ unsure, torn }: Answer): string {
  if (torn) return "No class is likely enough.";
  return unsure ? "It is unlike anything the model was taught." : "The model’s best guess.";
}

/** An answer in full: the verdict, and a bar for each of the likeliest classes. */
export function Verdict({ task, answer }: { task: Task; answer: Answer }) {
  const ranked = [...answer.probabilities.entries()].sort((a, b) => b[1] - a[1]);
  // In the classes' own order, so that live bars do not swap places.
  const shown = ranked.slice(0, LIKELIEST).sort((a, b) => a[0] - b[0]);
  return (
    <div class={answer.unsure ? "full-verdict unsure" : "full-verdict"}>
      <p class="figure clipped">{answer.unsure ? "Not sure" : nameOf(task, answer.label)}</p>
      <p class="fine">{remarkOn(answer)}</p>
      <dl>
        {shown.map(([label, probability]) => (
          <div key={label} style={{ "--chance": probability }}>
            <dt class="clipped">{nameOf(task, label)}</dt>
            <dd>{chance(probability)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
