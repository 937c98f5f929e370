// The classes, each with its live probability and its action.
import { chance } from "../../library/text/format.ts";
import { classColour } from "../ui/class-colour.ts";
import { type Action, actionsOf, canSpeak, setAction, speak } from "./actions.ts";
import { appearances, live } from "./live.ts";
import type { OpenModel } from "./model.ts";

const LONGEST_TEXT = 120;

function Bar({ model, place }: { model: OpenModel; place: number }) {
  const probability = live.value?.model === model ? live.value.probabilities[place] : undefined;
  return (
    <>
      <span class="fine">{probability !== undefined && chance(probability)}</span>
      <span class="action-bar" style={{ "--chance": probability ?? 0 }} />
    </>
  );
}

function ClassRow({ model, place, action }: { model: OpenModel; place: number; action: Action }) {
  const [id = "", label = ""] = [model.classIds[place], model.labels[place]];
  const change = (fields: Partial<Action>) => setAction(id, { ...action, ...fields });
  return (
    <li style={{ "--class": classColour(place) }} data-testid="action" data-label={label}>
      <h3>{label}</h3>
      <Bar model={model} place={place} />
      <div class="action-settings">
        <input
          type="text"
          placeholder="Text or emoji"
          aria-label={`Text or emoji to show for ${label}`}
          data-testid="action-input"
          maxLength={LONGEST_TEXT}
          value={action.text}
          onInput={({ currentTarget }) => change({ text: currentTarget.value })}
        />
        <label>
          <input
            type="checkbox"
            aria-label={`Speak ${label}`}
            data-testid="action-speak"
            disabled={!canSpeak}
            checked={action.speaks}
            onChange={({ currentTarget: { checked } }) => {
              change({ speaks: checked });
              // The user hears the voice, and iOS allows speech once a tap has started some.
              if (checked) speak(label);
            }}
          />
          Speak
        </label>
        <label>
          <input
            type="checkbox"
            aria-label={`Count ${label}`}
            data-testid="action-count"
            checked={action.counts}
            onChange={({ currentTarget }) => change({ counts: currentTarget.checked })}
          />
          Count
        </label>
      </div>
    </li>
  );
}

export function ClassesCard({ model }: { model: OpenModel }) {
  const actions = actionsOf(model);
  return (
    <section class="card stack actions" aria-labelledby="actions-title">
      <header>
        <div class="row spread">
          <h2 id="actions-title">Actions</h2>
          {actions.some(({ counts }) => counts) && (
            <button
              type="button"
              class="small quiet"
              data-testid="reset-counts"
              onClick={() => (appearances.value = new Map())}
            >
              Reset the counts
            </button>
          )}
        </div>
        <p class="fine">
          What happens when the camera sees each class.
          {!canSpeak && " This browser cannot speak."}
        </p>
      </header>
      <ul>
        {actions.map((action, place) => (
          <ClassRow key={model.classIds[place]} model={model} place={place} action={action} />
        ))}
      </ul>
    </section>
  );
}
