import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../library/import/limits.ts";
import { messageOf } from "../../../library/text/format.ts";

interface Props {
  name: string;
  label: string;
  testId: string;
  /** Throws to refuse the name. */
  onRename: (name: string) => void;
}

/** Renames on Enter or on leaving the field. Escape takes the typing back. */
export function NameField({ name, label, testId, onRename }: Props) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const finish = (typed?: string) => {
    setDraft(undefined);
    setRefusal(undefined);
    try {
      if (typed !== undefined) onRename(typed);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  return (
    <div class="name-field">
      <input
        type="text"
        dir="auto"
        aria-label={label}
        data-testid={testId}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
        spellcheck={false}
        value={draft ?? name}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => finish(currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && finish()}
      />
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
