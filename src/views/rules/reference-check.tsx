import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useShallow } from "zustand/react/shallow";
import { closestName } from "../../core/names.ts";
import type { RuleOf } from "../../core/rules/registry.ts";
import { openBeside } from "../../state/intake/opening.ts";
import { pickFiles } from "../../state/intake/pick-files.ts";
import { referenceFile } from "../../state/references.ts";
import { fileColumnNames } from "../../state/session/types.ts";
import { type OpenFile, useStore } from "../../state/store.ts";
import { asOptions, Choice } from "../ui/fields.tsx";
import type { CheckProps, CheckView } from "./check-view.ts";

const columnsOf = (file: OpenFile | undefined): string[] => (file ? fileColumnNames(file.result.description) : []);

export function OpenList({ label, onPicked }: { label: string; onPicked?(name: string): void }): ReactNode {
  const open = ([file]: File[]): void => {
    if (!file) return;
    openBeside(file);
    onPicked?.(file.name);
  };
  return (
    <button type="button" className="button small" onClick={() => pickFiles(open)}>
      {label}
    </button>
  );
}

function ReferenceFields({ rule, onChange }: CheckProps<RuleOf<"reference">>): ReactNode {
  const names = useStore(useShallow(({ files }) => [...new Set(files.map(({ source }) => source.name))]));
  const keys = useStore(useShallow((state) => columnsOf(referenceFile(rule.file, state))));
  // A file that was just picked has columns only once it has been read.
  const likeliest = rule.key === "" ? closestName(rule.column, keys) : undefined;
  const setKey = useEffectEvent((key: string) => onChange({ key }));
  useEffect(() => void (likeliest && setKey(likeliest)), [likeliest]);
  const setFile = (file: string): void => void (file !== rule.file && onChange({ file, key: "" }));
  return (
    <>
      <Choice
        label="File"
        value={rule.file}
        nothing="Choose an open file"
        options={asOptions(names)}
        onChange={setFile}
      />
      {keys.length > 0 && (
        <Choice label="Its column" value={rule.key} options={asOptions(keys)} onChange={(key) => onChange({ key })} />
      )}
      <span />
      <div>
        <OpenList label="Open another file…" onPicked={setFile} />
      </div>
    </>
  );
}

export const referenceView: CheckView<RuleOf<"reference">> = {
  label: "be listed in another file",
  unfinished: ({ file, key }) => (file === "" || key === "") && "Choose the file that lists the allowed values.",
  Fields: ReferenceFields,
};
