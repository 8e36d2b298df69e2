import type { ReactNode } from "react";
import { classes } from "./classes.ts";
import styles from "./name.module.css";

const SHORT_ENOUGH = 28;
const TAIL_CHARACTERS = 12;

/** A name that gives way in its middle, since the long names of a survey differ only at their ends. */
export function Name({ text, className }: { text: string; className?: string }): ReactNode {
  const characters = [...text.replace(/\s+/g, " ")];
  if (characters.length <= SHORT_ENOUGH)
    return <span className={classes(styles.name, "clipped", className)}>{text}</span>;
  return (
    <span className={classes(styles.name, styles.split, className)} title={text}>
      <span className="visually-hidden">{text}</span>
      <span className="clipped" aria-hidden>
        {characters.slice(0, -TAIL_CHARACTERS).join("")}
      </span>
      <span aria-hidden>{characters.slice(-TAIL_CHARACTERS).join("")}</span>
    </span>
  );
}
