import { useLayoutEffect, useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../library/import/limits.ts";
import { messageOf } from "../../../library/text/format.ts";
import { tabNote } from "../../project/storage/tabs.ts";

interface Props {
  /** The id of what is being named. */
  owner: string;
  name: string;
  label: string;
  testId: string;
  /** Throws to refuse the name. */
  onRename: (name: string) => void;
}

/** Renames on Enter, or on leaving the field or the page. Escape takes the typing back. */
export function NameField({ owner, name, label, testId, onRename }: Props) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  // A reload does not wait for a save, so the typing is also noted where the next page finds it.
  const note = tabNote(`${testId} ${owner}`);

  function rename(typed: string | undefined): void {
    setRefusal(undefined);
    try {
      if (typed !== undefined) onRename(typed);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }

  function finish(typed?: string): void {
    note.set(undefined);
    setDraft(undefined);
    rename(typed);
  }

  useLayoutEffect(() => finish(note.get()), []);
  // A name that has changed by other means, such as Undo, wins over the typing.
  useLayoutEffect(() => {
    if (!document.hidden) note.set(undefined);
    setDraft(undefined);
  }, [name]);
  useLayoutEffect(() => {
    const settle = () => (document.hidden ? rename(note.get()) : note.set(undefined));
    document.addEventListener("visibilitychange", settle);
    return () => document.removeEventListener("visibilitychange", settle);
  }, []);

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
        onInput={({ currentTarget: { value } }) => {
          note.set(value);
          setDraft(value);
        }}
        onChange={({ currentTarget }) => finish(currentTarget.value)}
        // Typing that ends where it began makes no change event.
        onBlur={({ currentTarget }) => draft !== undefined && finish(currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && finish()}
      />
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
