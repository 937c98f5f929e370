import { useState } from "preact/hooks";
import { classes } from "../../project/store.ts";

interface Props {
  label: string;
  action: string;
  testId: string;
  without?: string;
  onChoose: (classId: string) => void;
}

/** A class and a button: a select alone would act on each arrow key. */
export function ClassChoice({ label, action, testId, without, onChoose }: Props) {
  const [wanted, setWanted] = useState("");
  const choices = classes.value.filter(({ id }) => id !== without);
  const chosen = choices.some(({ id }) => id === wanted) ? wanted : "";
  return (
    <div class="class-choice">
      <select
        aria-label={label}
        data-testid={`${testId}-target`}
        value={chosen}
        onChange={({ currentTarget }) => setWanted(currentTarget.value)}
      >
        <option value="">{label}…</option>
        {choices.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="small"
        data-testid={testId}
        disabled={!chosen}
        onClick={() => onChoose(chosen)}
      >
        {action}
      </button>
    </div>
  );
}
