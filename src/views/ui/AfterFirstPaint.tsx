import { type ReactNode, useEffect, useState } from "react";
import { afterPaint } from "./after-paint.ts";

/** Holds back a view that is slow to render the first time, so that the figures around it show at once. */
export function AfterFirstPaint({ children, meanwhile }: { children: ReactNode; meanwhile?: ReactNode }): ReactNode {
  const [isPainted, setPainted] = useState(false);
  useEffect(() => afterPaint(() => setPainted(true)), []);
  return isPainted ? children : meanwhile;
}
