import { Portal } from "radix-ui";
import { Popper } from "radix-ui/internal";
import type { ReactNode, RefObject } from "react";
import { classes } from "./classes.ts";
import styles from "./field-note.module.css";

interface Props {
  field: RefObject<HTMLElement>;
  isFault: boolean;
  children: string;
}

/** A line that floats above a field. Unlike a popup, it takes neither the focus nor Escape from the dialog around it. */
export function FieldNote({ field, isFault, children }: Props): ReactNode {
  return (
    <Popper.Root>
      <Popper.Anchor virtualRef={field} />
      <Portal.Root className={styles.noteLayer}>
        <Popper.Content
          className={classes(styles.fieldNote, isFault ? "danger-text" : "muted")}
          role={isFault ? "alert" : "tooltip"}
          side="top"
          sideOffset={4}
          collisionPadding={8}
          hideWhenDetached
        >
          {children}
        </Popper.Content>
      </Portal.Root>
    </Popper.Root>
  );
}
