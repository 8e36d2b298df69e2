import type { ReactNode } from "react";
import { type EpochColumn, epochColumns } from "../../core/audit/epoch-columns.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { isoText } from "../../core/values/reading.ts";
import { useAnalysis, useColumnNames } from "../../state/hooks.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import { DATE_FORMATS } from "../ui/type-labels.ts";

const MOST_OFFERED = 3;

const withAudit = (recipe: Recipe, column: string): Recipe => ({ ...recipe, audit: { column, every: "day" } });

function EpochOffer({ column, dateFormat, first, last }: EpochColumn): ReactNode {
  const names = useColumnNames();
  const choose = (): void =>
    editRecipe((recipe) =>
      withAudit(withColumnSettings(recipe, names, new Map([[column, { dateFormat }]])), names[column]!),
    );
  return (
    <div>
      <button type="button" className="button small" onClick={choose}>
        Read “{names[column]}” as {DATE_FORMATS[dateFormat].toLowerCase()}
      </button>
      <p className="hint digits">
        {isoText(first, false)} to {isoText(last, false)}
      </p>
    </div>
  );
}

/** For a table in which no column looks like a date. */
export function TimeColumnChoice(): ReactNode {
  const names = useColumnNames();
  const offers = epochColumns(useAnalysis()?.profiles ?? new Map()).slice(0, MOST_OFFERED);
  return (
    <div className="pane-note stack">
      No column looks like a date. If one holds times in another form, choose it.
      {offers.map((offer) => (
        <EpochOffer key={offer.column} {...offer} />
      ))}
      <ColumnSelect
        label="Time column"
        value={undefined}
        onChange={(column) => editRecipe((recipe) => withAudit(recipe, names[column]!))}
      />
    </div>
  );
}
