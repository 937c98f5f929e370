import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../library/import/limits.ts";
import { messageOf } from "../../../library/text/format.ts";
import { type Naming, naming } from "../../project/edits.ts";

interface Props {
  label: string;
  action: string;
  testId: string;
  /** The id of a list of suggestions. */
  list?: string;
  onName(name: Naming): void;
}

/** Takes a class's name on Enter: that of a new class, or of one that there is. */
export function NameInput({ label, action, testId, list, onName }: Props) {
  const [refusal, setRefusal] = useState<string>();
  function submit(form: HTMLFormElement): void {
    try {
      const name = naming(new FormData(form).get("name") as string);
      form.reset();
      setRefusal(undefined);
      onName(name);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }
  return (
    <form
      class="name-input"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <input
        type="text"
        name="name"
        dir="auto"
        aria-label={label}
        placeholder={label}
        list={list}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
        autocapitalize="off"
        data-testid={testId}
      />
      <button type="submit">{action}</button>
      {refusal && <p role="alert">{refusal}</p>}
    </form>
  );
}
