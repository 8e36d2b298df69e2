import {
  ChevronsDown,
  ChevronsUp,
  Copy,
  Equal,
  EqualNot,
  PanelRight,
  ShieldCheck,
  TableProperties,
} from "lucide-react";
import type { ReactNode } from "react";
import type { FilterCondition } from "../../core/filter/condition.ts";
import { isOrdered, valueOf } from "../../core/values/reading.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { CellState } from "../../engine/types.ts";
import { addChip } from "../../state/focus.ts";
import { showRecord } from "../../state/grid-view.ts";
import { useDescription, useFile } from "../../state/hooks.ts";
import { wholeCell } from "../../state/query/rows.ts";
import { startRule } from "../../state/recipe/rule-edits.ts";
import { getState } from "../../state/store.ts";
import { MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import type { ChosenCell } from "./CellBar.tsx";

const WITH_VALUE = new Set<CellState>(["present", "filled", "guessed", "changed", "nan"]);

export function CellMenuItems({ chosen, onCopy }: { chosen: ChosenCell; onCopy(withNames: boolean): void }): ReactNode {
  const { row, column, cell, state } = chosen;
  const { name, missing, vanished } = useDescription().columns[column]!;
  const reading = useFile(({ analysis }) => analysis?.profiles?.get(column)?.reading);
  const hasValue = WITH_VALUE.has(state);
  const canBeLimit =
    hasValue && reading && isOrdered(reading.type) && Number.isFinite(valueOf(trimBlanks(cell ?? ""), reading));

  const filter = (tests: (text: string) => Omit<FilterCondition, "column">) => async (): Promise<void> => {
    const { activeId } = getState();
    // The grid has only the start of a long text.
    const text = hasValue ? await wholeCell(row, column) : "";
    if (typeof text === "string" && getState().activeId === activeId)
      addChip({ condition: { column: name, ...tests(trimBlanks(text)) } });
  };
  return (
    <>
      <MenuItem icon={Equal} onSelect={filter((text) => (hasValue ? { in: [text] } : { present: false }))}>
        Only rows like this
      </MenuItem>
      <MenuItem icon={EqualNot} onSelect={filter((text) => (hasValue ? { notIn: [text] } : { present: true }))}>
        {hasValue && missing > 0 ? "All but these and the missing" : "All but these"}
      </MenuItem>
      {canBeLimit && (
        <>
          <MenuItem icon={ChevronsUp} onSelect={filter((min) => ({ min }))}>
            {reading.type === "date" ? "This date or later" : "At least this"}
          </MenuItem>
          <MenuItem icon={ChevronsDown} onSelect={filter((max) => ({ max }))}>
            {reading.type === "date" ? "This date or earlier" : "At most this"}
          </MenuItem>
        </>
      )}
      <MenuSeparator />
      <MenuItem icon={ShieldCheck} disabled={vanished} onSelect={() => startRule(name, hasValue ? cell : null)}>
        Add a rule…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Copy} onSelect={() => onCopy(false)}>
        Copy
      </MenuItem>
      <MenuItem icon={TableProperties} onSelect={() => onCopy(true)}>
        Copy with column names
      </MenuItem>
      <MenuItem icon={PanelRight} onSelect={() => showRecord(true)}>
        Show the record
      </MenuItem>
    </>
  );
}
