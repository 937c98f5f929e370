import type { ComponentChildren } from "preact";

interface Props<T> {
  label: string;
  value: T;
  choices: readonly (readonly [T, ComponentChildren])[];
  onChange: (value: T) => void;
  testId?: string;
}

/** A row of buttons, one of them on. */
export function Segmented<T extends string | boolean>(props: Props<T>) {
  return (
    <fieldset class="segmented" aria-label={props.label} data-testid={props.testId}>
      {props.choices.map(([value, title]) => (
        <button
          key={value}
          type="button"
          value={String(value)}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}
