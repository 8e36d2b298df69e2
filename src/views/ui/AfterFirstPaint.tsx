import { type ReactNode, useEffect, useState } from "react";

/** Holds back a view that is slow to render the first time, so that the figures around it show at once. */
export function AfterFirstPaint({ children, meanwhile }: { children: ReactNode; meanwhile?: ReactNode }): ReactNode {
  const [isPainted, setPainted] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const frame = requestAnimationFrame(() => (timer = window.setTimeout(() => setPainted(true))));
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, []);
  return isPainted ? children : meanwhile;
}
