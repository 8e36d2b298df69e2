import type { RefObject } from "react";
import { useSize } from "../ui/use-size.ts";
import { HEADER_HEIGHT_PX } from "./GridHeader.tsx";
import { type Cursor, within } from "./keys.ts";
import { offsetRevealing, ROW_HEIGHT_PX, scrollScale } from "./scroll.ts";
import { type GridColumns, useColumns } from "./use-columns.ts";
import type { Point } from "./use-drag.ts";
import { useScroll } from "./use-scroll.ts";

export interface Viewport extends GridColumns {
  /** The height of the room for rows, below the headings. */
  height: number;
  canvasHeight: number;
  offset: number;
  left: number;
  setOffset(offset: number): void;
  /** The first cell in view. */
  corner: Cursor;
  /** The cell nearest to a point of the window. */
  cellAt(point: Point): Cursor;
  revealColumn(slot: number): void;
  reveal(cell: Cursor): void;
}

/** Which part of a grid of `total` rows is in view, and the ways to move it. */
export function useViewport(scroller: RefObject<HTMLElement | null>, total: number): Viewport {
  const size = useSize(scroller);
  const height = Math.max(0, size.height - HEADER_HEIGHT_PX);
  const scale = scrollScale(total, height);
  const { offset, left, setOffset } = useScroll(scroller, scale);
  const columns = useColumns(size.width, left);
  const { places, starts, frozen, indent } = columns.arrangement;
  const frozenWidth = starts[frozen]!;

  const slotAt = (x: number): number =>
    within(
      starts.findLastIndex((start) => start <= x),
      places.length,
    );
  const revealColumn = (slot: number): void => {
    if (slot < frozen) return;
    const [room, width] = [size.width - indent - frozenWidth, starts[slot + 1]! - starts[slot]!];
    scroller.current!.scrollTo({ left: offsetRevealing(left, room, starts[slot]! - frozenWidth, width) });
  };
  return {
    ...columns,
    height,
    canvasHeight: scale.canvasHeight,
    offset,
    left,
    setOffset,
    corner: { position: within(Math.ceil(offset / ROW_HEIGHT_PX), total), column: slotAt(left + frozenWidth) },
    cellAt({ x, y }) {
      const box = scroller.current!.getBoundingClientRect();
      const across = x - box.left - indent;
      return {
        position: within(Math.floor((y - box.top - HEADER_HEIGHT_PX + offset) / ROW_HEIGHT_PX), total),
        column: slotAt(across >= 0 && across < frozenWidth ? across : across + left),
      };
    },
    revealColumn,
    reveal({ position, column }) {
      setOffset(offsetRevealing(offset, height, position * ROW_HEIGHT_PX, ROW_HEIGHT_PX));
      revealColumn(column);
    },
  };
}
