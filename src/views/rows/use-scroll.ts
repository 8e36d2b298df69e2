import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { clampOffset, offsetAfterScroll, ROW_HEIGHT_PX, type ScrollScale, scrollTopFor } from "./scroll.ts";

export interface Scroll {
  offset: number;
  left: number;
  setOffset(offset: number): void;
}

/** Ties an element's scroll bars to a list of any height. */
export function useScroll(ref: RefObject<HTMLElement | null>, scale: ScrollScale): Scroll {
  const [wanted, setOffset] = useState(0);
  const [left, setLeft] = useState(0);
  const offset = clampOffset(scale, wanted);
  const lastTop = useRef(0);

  const top = scrollTopFor(scale, offset);
  useLayoutEffect(() => {
    const element = ref.current!;
    // Setting the bar to where the user has put it would stop a smooth scroll.
    if (Math.abs(lastTop.current - top) < 1) return;
    element.scrollTop = top;
    lastTop.current = element.scrollTop;
  }, [ref, top, wanted]);

  const onScroll = useEffectEvent(() => {
    const { scrollTop, scrollLeft } = ref.current!;
    const from = lastTop.current;
    lastTop.current = scrollTop;
    setLeft(scrollLeft);
    if (scrollTop !== from) setOffset((old) => offsetAfterScroll(scale, clampOffset(scale, old), from, scrollTop));
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (scale.ratio === 1 || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : ROW_HEIGHT_PX;
    ref.current!.scrollLeft += event.deltaX * unit;
    setOffset((old) => clampOffset(scale, clampOffset(scale, old) + event.deltaY * unit));
  });
  useEffect(() => {
    const unmounted = new AbortController();
    ref.current!.addEventListener("scroll", () => onScroll(), { signal: unmounted.signal });
    ref.current!.addEventListener("wheel", (event) => onWheel(event), { passive: false, signal: unmounted.signal });
    return () => unmounted.abort();
  }, [ref]);

  return { offset, left, setOffset };
}
