import { memo, type ReactNode } from "react";
import { useDescription } from "../../state/hooks.ts";

interface Props {
  label: string;
  value: number | undefined;
  except?: number;
  onChange(column: number): void;
}

export const ColumnOptions = memo(function ColumnOptions({ except }: Pick<Props, "except">): ReactNode {
  return useDescription().columns.map(
    ({ name, vanished }, column) =>
      !vanished &&
      column !== except && (
        <option key={name} value={column}>
          {name}
        </option>
      ),
  );
});

/** Chooses among the file's own columns. */
export function ColumnSelect({ label, value, except, onChange }: Props): ReactNode {
  return (
    <select
      className="field"
      aria-label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      {value === undefined && (
        <option value="" disabled>
          Choose a column
        </option>
      )}
      <ColumnOptions except={except} />
    </select>
  );
}
