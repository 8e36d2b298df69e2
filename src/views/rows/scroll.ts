export const ROW_HEIGHT_PX = 28;

/** Browsers cap an element's height: Firefox near 17 million pixels, and positions lose precision sooner. */
const TALLEST_CANVAS_PX = 8_000_000;

/** A scroll event under this is a wheel, a finger or an arrow, and over it a pull on the scroll bar. */
const SMALL_MOVE_PX = 600;

/**
 * How a scroll bar stands for a list that may be taller than an element can be. An `offset` is the distance from the
 * top of the list, in true pixels; `scrollTop` is the element's.
 */
export interface ScrollScale {
  canvasHeight: number;
  lastOffset: number;
  /** True pixels per pixel of the scroll bar; 1 when the list fits. */
  ratio: number;
}

export function scrollScale(rowCount: number, viewHeight: number): ScrollScale {
  const listHeight = rowCount * ROW_HEIGHT_PX;
  const canvasHeight = Math.min(listHeight, TALLEST_CANVAS_PX);
  const lastOffset = Math.max(0, listHeight - viewHeight);
  return { canvasHeight, lastOffset, ratio: listHeight > canvasHeight ? lastOffset / (canvasHeight - viewHeight) : 1 };
}

export const clampOffset = ({ lastOffset }: ScrollScale, offset: number): number =>
  Math.max(0, Math.min(offset, lastOffset));

/** The bar touches an end only when the list does, so that a small move toward that end is still possible. */
export function scrollTopFor({ lastOffset, ratio }: ScrollScale, offset: number): number {
  if (ratio === 1 || offset <= 0) return offset;
  const lastTop = lastOffset / ratio;
  return offset >= lastOffset ? lastTop : Math.max(2, Math.min(Math.round(offset / ratio), lastTop - 2));
}

/** Small moves stay exact, so that every row can be reached. Large ones go by proportion. */
export function offsetAfterScroll(scale: ScrollScale, offset: number, from: number, to: number): number {
  if (scale.ratio === 1) return to;
  if (Math.abs(to - from) < SMALL_MOVE_PX) return clampOffset(scale, offset + to - from);
  return to >= scale.lastOffset / scale.ratio - 1 ? scale.lastOffset : clampOffset(scale, Math.round(to * scale.ratio));
}

/** The nearest offset at which a stretch is in view. */
export const offsetRevealing = (offset: number, view: number, start: number, length: number): number =>
  Math.min(start, Math.max(offset, start + length - view));

const WINDOW_STEP_ROWS = 8;

/** The rows to fetch: those in view and a margin, in steps, so that not every pixel of scrolling asks again. */
export function rowsToFetch(offset: number, viewHeight: number): { start: number; end: number } {
  const start = Math.max(0, Math.floor(offset / ROW_HEIGHT_PX / WINDOW_STEP_ROWS) - 1) * WINDOW_STEP_ROWS;
  return { start, end: start + Math.ceil(viewHeight / ROW_HEIGHT_PX) + 3 * WINDOW_STEP_ROWS };
}
