import { DropdownMenu, Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { useGridTable } from "../../state/grid-columns.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import { ValueList } from "../values/ValueList.tsx";
import type { ChosenCell } from "./CellBar.tsx";
import { CellMenuItems } from "./CellMenuItems.tsx";
import { ColumnMenuItems } from "./ColumnMenuItems.tsx";
import type { Point } from "./use-drag.ts";
import popup from "../ui/popup.module.css";

export interface OpenMenu extends Point {
  kind: "cell" | "column";
  place: number;
  /** The cell under the mouse, which within a range need not be the cursor's. */
  pointed?: ChosenCell | undefined;
}

export function under(element: Element): Point {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom };
}

interface Props {
  menu: OpenMenu | undefined;
  chosen: ChosenCell | undefined;
  onCopy(withNames: boolean): void;
  onClose(): void;
  focusGrid(): void;
}

/** One menu serves all headings and cells, since those come and go as the grid scrolls. */
export function GridMenus({ menu, chosen, onCopy, onClose, focusGrid }: Props): ReactNode {
  const { names } = useGridTable();
  const [values, setValues] = useState<OpenMenu>();
  const placement = {
    align: "start",
    collisionPadding: 12,
    onCloseAutoFocus(event: Event): void {
      event.preventDefault();
      // An item may have given the keyboard to what it opened.
      if (document.activeElement === document.body) focusGrid();
    },
  } as const;
  const anchor = ({ x, y }: Point) => <span aria-hidden style={{ position: "fixed", left: x, top: y }} />;

  return createPortal(
    <>
      {menu && menu.place < names.length && (
        <DropdownMenu.Root key={`${menu.x} ${menu.y}`} open modal={false} onOpenChange={onClose}>
          <DropdownMenu.Trigger asChild>{anchor(menu)}</DropdownMenu.Trigger>
          <DropdownMenu.Content
            {...placement}
            className={classes(popup.popup, popup.menu)}
            aria-labelledby={undefined}
            aria-label={menu.kind === "cell" ? "Cell" : names[menu.place]}
            onContextMenu={(event) => event.preventDefault()}
          >
            {menu.kind === "column" ? (
              <ColumnMenuItems column={menu.place} onValues={() => setValues(menu)} />
            ) : (
              chosen && <CellMenuItems chosen={chosen} onCopy={onCopy} />
            )}
          </DropdownMenu.Content>
        </DropdownMenu.Root>
      )}
      {values && values.place < names.length && (
        <Popover.Root open onOpenChange={() => setValues(undefined)}>
          <Popover.Anchor asChild>{anchor(values)}</Popover.Anchor>
          <Popover.Content
            {...placement}
            className={classes(popup.popup, popup.popover, "stack")}
            aria-label={`Values of ${names[values.place]}`}
          >
            <strong>
              <Name text={names[values.place]!} />
            </strong>
            <Boundary name="The values">
              <ValueList column={values.place} />
            </Boundary>
          </Popover.Content>
        </Popover.Root>
      )}
    </>,
    document.body,
  );
}
