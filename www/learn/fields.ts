// The two number fields of the first screen. Their text becomes the setting whenever it is valid.
import { batch, computed, effect, signal } from "@preact/signals";
import { count } from "../../library/text/format.ts";
import { openedLink, settings } from "./experiment.ts";
import { MAX_ITERATIONS, readSetting } from "./link.ts";

const RULES = {
  rate: "The learning rate must be a positive number",
  iterations: `Iterations must be a whole number from 1 to ${count(MAX_ITERATIONS)}`,
};

type Field = keyof typeof RULES;

const FIELDS = Object.keys(RULES) as Field[];
const texts = { rate: signal(""), iterations: signal("") };

const isValid = (field: Field) => readSetting(field, texts[field].value) !== undefined;

for (const field of FIELDS)
  effect(() => {
    // A link replaces a mistyped text even where it leaves the setting as it was.
    openedLink.value;
    const { value } = settings[field];
    if (readSetting(field, texts[field].peek()) !== value) texts[field].value = String(value);
  });

export const fieldProblem = computed(() => {
  const field = FIELDS.find((each) => !isValid(each));
  return field && `${RULES[field]}${texts[field].value && `, not ${texts[field].value}`}.`;
});

/** The attributes of a field's input. */
export const numberField = (field: Field) => ({
  type: "number" as const,
  value: texts[field].value,
  "aria-invalid": !isValid(field),
  onInput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
    batch(() => {
      texts[field].value = value;
      settings[field].value = readSetting(field, value) ?? settings[field].value;
    });
  },
});
