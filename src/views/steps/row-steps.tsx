import type { DropDuplicates } from "../../core/steps/drop-duplicates.ts";
import type { DropRows } from "../../core/steps/drop-rows.ts";
import { plural } from "../../core/wording.ts";
import type { StepEffect } from "../../engine/types.ts";
import { FilterEditor } from "../filters/FilterEditor.tsx";
import { Choice } from "../ui/fields.tsx";
import { ColumnsPicker } from "./ColumnsPicker.tsx";
import { Columns, describeFilter, LimitField } from "./parts.tsx";
import type { StepView } from "./step-view.ts";

const dropsRows = ({ rows }: StepEffect): string => `drops ${plural(rows, "row")}`;

const ROW_TESTS = [
  ["where", "that match a filter"],
  ["unless", "that do not match a filter"],
  ["below", "with a low score"],
  ["maxMissing", "with many gaps"],
] as const;

function describeDrop({ where, unless, below, maxMissing }: DropRows): string {
  if (where) return `Drop rows where ${describeFilter(where)}`;
  if (unless) return `Keep only rows where ${describeFilter(unless)}`;
  const limits = [
    below !== undefined && `scoring under ${below}`,
    maxMissing !== undefined && `with more than ${plural(maxMissing, "missing cell")}`,
  ];
  return `Drop rows ${limits.filter(Boolean).join(" or ")}`;
}

export const dropRowsView: StepView<DropRows> = {
  label: "Drop rows",
  describeEffect: dropsRows,
  Title: ({ step }) => describeDrop(step),
  editor: {
    help: "A row matches when all the conditions hold. Dropped rows can be exported as the rejected ones.",
    unfinished: ({ where, unless }) => (where ?? unless)?.length === 0 && "Add a condition.",
    Form: ({ form: { draft }, names, onChange, setKeys }) => {
      const [test] = ROW_TESTS.find(([key]) => draft[key] !== undefined)!;
      const filter = draft.where ?? draft.unless;
      const first = { where: filter ?? [], unless: filter ?? [], below: 0.8, maxMissing: 0 };
      return (
        <div className="form-grid">
          <Choice
            label="Drop rows"
            value={test}
            options={ROW_TESTS}
            onChange={(key) => onChange({ draft: { op: "dropRows", [key]: first[key] } })}
          />
          {filter && (
            <FilterEditor
              label="Filter"
              filter={filter}
              names={names}
              withValidity
              onChange={(conditions = []) => setKeys({ [test]: conditions })}
            />
          )}
          {draft.below !== undefined && (
            <LimitField label="Minimum score" value={draft.below} max={1} onChange={(below) => setKeys({ below })} />
          )}
          {draft.maxMissing !== undefined && (
            <LimitField
              label="Most missing cells"
              value={draft.maxMissing}
              whole
              onChange={(maxMissing) => setKeys({ maxMissing })}
            />
          )}
        </div>
      );
    },
  },
};

const KEPT = [
  ["first", "the first"],
  ["last", "the last"],
  ["best", "the one that scores best"],
] as const;

export const dropDuplicatesView: StepView<DropDuplicates> = {
  label: "Drop duplicates",
  describeEffect: dropsRows,
  Title: ({ step: { columns, keep = "first" } }) => (
    <>
      Drop rows that repeat {columns ? <Columns names={columns} /> : "another row"}, and keep the {keep}
    </>
  ),
  editor: {
    Form: ({ form: { draft }, names, setKeys }) => (
      <div className="form-grid">
        <ColumnsPicker
          label="Compare"
          names={names}
          chosen={draft.columns ?? []}
          nothing="every column"
          onChange={(columns) => setKeys({ columns: columns.length > 0 ? columns : undefined })}
        />
        <Choice label="Keep" value={draft.keep ?? "first"} options={KEPT} onChange={(keep) => setKeys({ keep })} />
      </div>
    ),
  },
};
