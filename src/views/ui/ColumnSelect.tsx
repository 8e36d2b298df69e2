import { memo, type ReactNode } from "react";
import { useDescription } from "../../state/hooks.ts";

interface Props {
  label: string;
  value: number | undefined;
  except?: number;
  /** In place of the file's columns. */
  names?: readonly string[] | undefined;
  onChange(column: number): void;
}

export const ColumnOptions = memo(function ColumnOptions({
  except,
  names,
}: Pick<Props, "except" | "names">): ReactNode {
  const { columns } = useDescription();
  return (names?.map((name) => ({ name, vanished: false })) ?? columns).map(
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
export function ColumnSelect({ label, value, except, names, onChange }: Props): ReactNode {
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
      <ColumnOptions except={except} names={names} />
    </select>
  );
}
