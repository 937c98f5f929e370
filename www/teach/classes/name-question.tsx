import { useState } from "preact/hooks";
import { messageOf } from "../../../library/text/format.ts";
import { renameClass } from "../../project/edits.ts";
import { unnamedClasses } from "../../project/import/state.ts";
import { classes, type PhotoClass, photosByClass } from "../../project/store.ts";
import { NameField } from "../parts/name-field.tsx";
import { Thumbnail } from "../parts/thumbnail.tsx";

function Question({ photoClass: { id, name } }: { photoClass: PhotoClass }) {
  const [refusal, setRefusal] = useState<string>();
  const choose = (guess: string) => {
    try {
      renameClass(id, guess);
      setRefusal(undefined);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  return (
    <li>
      {photosByClass.value
        .get(id)
        ?.slice(0, 1)
        .map((photo) => (
          <Thumbnail key={photo.id} photo={photo} />
        ))}
      <div class="row">
        <NameField
          owner={id}
          name={name}
          label="What this class is called"
          testId="name-answer"
          onRename={(typed) => renameClass(id, typed)}
        />
        {unnamedClasses.value.get(id)?.map((guess) => (
          <button
            key={guess}
            type="button"
            class="small"
            data-testid="name-guess"
            onClick={() => choose(guess)}
          >
            {guess}
          </button>
        ))}
        {refusal && <p role="alert">{refusal}</p>}
      </div>
    </li>
  );
}

/** Asked after a zip whose folder names are not UTF-8. */
export function NameQuestion() {
  const unnamed = classes.value.filter(({ id }) => unnamedClasses.value.has(id));
  if (unnamed.length === 0) return null;
  const done = () => {
    unnamedClasses.value = new Map();
  };
  return (
    <section class="card stack name-question" data-testid="name-question">
      <h2>What are these classes called?</h2>
      <p class="muted">
        The zip does not say which alphabet its names are in. Type each name, or pick the reading
        that is right.
      </p>
      <ul class="stack">
        {unnamed.map((each) => (
          <Question key={each.id} photoClass={each} />
        ))}
      </ul>
      <div>
        <button type="button" class="primary" onClick={done}>
          Done
        </button>
      </div>
    </section>
  );
}
