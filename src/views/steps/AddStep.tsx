import {
  ArrowLeftRight,
  CaseSensitive,
  Columns2,
  CopyMinus,
  Eraser,
  Hash,
  ListX,
  type LucideIcon,
  PaintBucket,
  Plus,
  Replace,
  Scissors,
  SquareX,
  TextCursorInput,
  Vote,
} from "lucide-react";
import type { ReactNode } from "react";
import { FIRST_STEPS } from "../../core/steps/first-guess.ts";
import type { Op } from "../../core/steps/registry.ts";
import { openStepEditor } from "../../state/recipe/step-edits.ts";
import { activeFile } from "../../state/store.ts";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { viewOf } from "./registry.ts";

/** Single cells are edited in the grid, so `edit` is not here. */
const GROUPS: Record<string, Partial<Record<Op, LucideIcon>>> = {
  Values: {
    fill: PaintBucket,
    trim: Scissors,
    case: CaseSensitive,
    replace: ArrowLeftRight,
    replaceText: Replace,
    convert: Hash,
    set: Eraser,
    reconcile: Vote,
  },
  Columns: { rename: TextCursorInput, split: Columns2, dropColumns: SquareX },
  Rows: { dropRows: ListX, dropDuplicates: CopyMinus },
};

const start = (op: Op): void => openStepEditor(viewOf(op).create?.(activeFile()!) ?? FIRST_STEPS[op](""));

export function AddStep(): ReactNode {
  return (
    <Menu
      trigger={
        <button type="button" className="button small" data-add-step>
          <Plus size={13} aria-hidden /> Add step
        </button>
      }
    >
      {Object.entries(GROUPS).map(([heading, icons], at) => (
        <div key={heading} role="group" aria-label={heading}>
          {at > 0 && <MenuSeparator />}
          {Object.entries(icons).map(([op, icon]) => (
            <MenuItem key={op} icon={icon} onSelect={() => start(op as Op)}>
              {viewOf(op as Op).label}
            </MenuItem>
          ))}
        </div>
      ))}
    </Menu>
  );
}
