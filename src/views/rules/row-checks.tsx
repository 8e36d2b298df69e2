import { COMPARISONS } from "../../core/rules/checks/compare.ts";
import type { RuleOf } from "../../core/rules/registry.ts";
import { useFileColumns } from "../../state/hooks.ts";
import { ColumnsPicker } from "../steps/ColumnsPicker.tsx";
import { Choice, ColumnChoice } from "../ui/fields.tsx";
import type { CheckView } from "./check-view.ts";

// The checks that look at other columns or other rows.

export const compareView: CheckView<RuleOf<"compare">> = {
  label: "compare with a column",
  unfinished: ({ other }) => other === "" && "Choose the column to compare it with.",
  Fields: ({ rule, onChange }) => (
    <>
      <Choice
        label="Comparison"
        value={rule.is}
        options={Object.entries(COMPARISONS).map(([is, { words }]) => [is as typeof rule.is, `${words} (${is})`])}
        onChange={(is) => onChange({ is })}
      />
      <ColumnChoice label="Other column" value={rule.other} onChange={(other) => onChange({ other })} />
    </>
  ),
};

export const uniqueView: CheckView<RuleOf<"unique">> = {
  label: "be unique",
  Fields: function UniqueFields({ rule, onChange }) {
    return (
      <ColumnsPicker
        label="Columns"
        names={useFileColumns()}
        chosen={rule.columns ?? []}
        nothing="the whole row"
        onChange={(columns) => onChange({ columns: columns.length > 0 ? columns : undefined })}
      />
    );
  },
};

export const consistentView: CheckView<RuleOf<"consistent">> = {
  label: "be the same in a group",
  unfinished: ({ by }) => by.length === 0 && "Choose the columns that make a group.",
  Fields: function ConsistentFields({ rule, onChange }) {
    return (
      <ColumnsPicker
        label="For each"
        names={useFileColumns().filter((name) => name !== rule.column)}
        chosen={rule.by}
        nothing="Choose columns"
        onChange={(by) => onChange({ by })}
      />
    );
  },
};
