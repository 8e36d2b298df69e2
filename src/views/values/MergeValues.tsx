import { type ReactNode, useId, useState } from "react";
import { trimBlanks } from "../../core/values/white-space.ts";
import { openStepEditor } from "../../state/recipe/step-edits.ts";

interface Props {
  column: string;
  /** The ticked spellings, with the one to suggest first. */
  texts: readonly string[];
  onMerge(): void;
}

/** Starts a `replace` of the ticked values by one of them, or by a new one. */
export function MergeValues({ column, texts, onMerge }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const id = useId();
  const choices = [...new Set(texts.map(trimBlanks))];
  const to = typed || choices[0]!;
  return (
    <form
      className="inline"
      onSubmit={(event) => {
        event.preventDefault();
        const replaced = new Set(texts.filter((text) => text !== to).map(trimBlanks));
        onMerge();
        openStepEditor({ op: "replace", column, values: [...replaced].map((from) => ({ from, to })) });
      }}
    >
      <label className="muted" htmlFor={`${id}-field`}>
        Keep
      </label>
      <input
        id={`${id}-field`}
        className="field small spacer"
        list={id}
        placeholder={choices[0]}
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <datalist id={id}>
        {choices.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
      <button type="submit" className="button small primary">
        Merge {texts.length} values
      </button>
    </form>
  );
}
