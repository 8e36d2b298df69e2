import type { ReactNode } from "react";
import { INVISIBLE_CHARACTERS, SPACE_CHARACTERS } from "../../core/values/white-space.ts";
import { shortened } from "../../core/wording.ts";
import { codeOf } from "../rows/stray-characters.ts";
import styles from "./values.module.css";

const SHOWN_CHARACTERS = 300;
// oxlint-disable-next-line no-misleading-character-class -- A joiner stands for itself here.
const BLANK_RUN = new RegExp(`([${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}]+)`);
const SIGNS: Record<string, string> = { " ": "·", "\t": "→", "\n": "↵", "\r": "↵" };

const signOf = (blank: string): string => SIGNS[blank] ?? codeOf(blank);

/** A value with signs for all its white space but single spaces between words. */
export function ValueText({ text }: { text: string }): ReactNode {
  const parts = shortened(text, SHOWN_CHARACTERS).split(BLANK_RUN);
  return (
    <span className="clipped spacer" title={parts.join("")}>
      {parts.map((part, at) =>
        at % 2 === 0 || (part === " " && parts[at - 1] && parts[at + 1]) ? (
          part
        ) : (
          <mark key={at} className={styles.blank}>
            {[...part].map(signOf).join("")}
          </mark>
        ),
      )}
    </span>
  );
}
