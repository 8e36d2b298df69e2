import { useEffect, useEffectEvent, useState } from "react";

const REPEAT_MS = 60;

export interface Point {
  x: number;
  y: number;
}

/** Returns what starts a drag. `onDrag` repeats while the mouse rests, so that a drag past an edge keeps scrolling. */
export function useDrag(onDrag: (point: Point) => void): (from: Point) => void {
  const [from, setFrom] = useState<Point>();
  const drag = useEffectEvent(onDrag);
  useEffect(() => {
    if (!from) return undefined;
    const ended = new AbortController();
    let last: Point | undefined;
    const onMove = ({ clientX: x, clientY: y, buttons }: MouseEvent): void => {
      if (buttons !== 1) setFrom(undefined);
      // A click that trembles is no drag.
      else if (last || Math.hypot(x - from.x, y - from.y) > 4) drag((last = { x, y }));
    };
    addEventListener("mousemove", onMove, { signal: ended.signal });
    addEventListener("mouseup", () => setFrom(undefined), { signal: ended.signal });
    const timer = setInterval(() => last && drag(last), REPEAT_MS);
    return () => {
      ended.abort();
      clearInterval(timer);
    };
  }, [from]);
  return setFrom;
}
