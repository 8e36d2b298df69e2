import {
  ArrowDown,
  ArrowUp,
  ChartColumn,
  Circle,
  CircleDashed,
  EyeOff,
  ListChecks,
  Pin,
  PinOff,
  ShieldCheck,
  Wrench,
  X,
} from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { addChip } from "../../state/focus.ts";
import { setHidden, setPinned, useGridView } from "../../state/grid-view.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { startRule } from "../../state/recipe/rule-edits.ts";
import { changeRowOrder, showProfile, useStore } from "../../state/store.ts";
import { MenuItem, MenuSeparator, SubMenu } from "../ui/Menu.tsx";

const ColumnSteps = lazy(() => import("./ColumnSteps.tsx"));

export function ColumnMenuItems({ column, onValues }: { column: number; onValues(): void }): ReactNode {
  const shown = useGridTable().columns[column]!;
  const { firstName, vanished } = shown;
  const isPinned = useGridView(({ pinned }) => pinned.includes(firstName));
  const isSorted = useStore(({ rowOrder }) => rowOrder.sort?.column === column);
  const sort = (descending: boolean): void => changeRowOrder({ sort: { column, descending }, worstFirst: false });
  const filter = (present: boolean): void => addChip({ condition: { column: firstName, present } });
  return (
    <>
      <MenuItem icon={ChartColumn} disabled={vanished} onSelect={() => showProfile(firstName)}>
        Show the profile
      </MenuItem>
      <MenuItem icon={ListChecks} disabled={vanished} onSelect={onValues}>
        All values…
      </MenuItem>
      <MenuItem icon={ShieldCheck} disabled={vanished} onSelect={() => startRule(firstName)}>
        Add a rule…
      </MenuItem>
      <SubMenu icon={Wrench} label="Add a step">
        <Suspense>
          <ColumnSteps column={shown} />
        </Suspense>
      </SubMenu>
      <MenuSeparator />
      <MenuItem icon={ArrowUp} onSelect={() => sort(false)}>
        Sort ascending
      </MenuItem>
      <MenuItem icon={ArrowDown} onSelect={() => sort(true)}>
        Sort descending
      </MenuItem>
      {isSorted && (
        <MenuItem icon={X} onSelect={() => changeRowOrder({ sort: undefined })}>
          Back to file order
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={CircleDashed} onSelect={() => filter(false)}>
        Only rows where it is missing
      </MenuItem>
      <MenuItem icon={Circle} onSelect={() => filter(true)}>
        Only rows where it is present
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={isPinned ? PinOff : Pin} onSelect={() => setPinned(firstName, !isPinned)}>
        {isPinned ? "Unpin" : "Pin to the left"}
      </MenuItem>
      <MenuItem icon={EyeOff} onSelect={() => setHidden([firstName], true)}>
        Hide
      </MenuItem>
    </>
  );
}
