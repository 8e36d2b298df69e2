import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type CSSProperties, type ReactNode, useState } from "react";
import { Boundary } from "./Boundary.tsx";
import { classes } from "./classes.ts";
import { IconButton } from "./IconButton.tsx";
import styles from "./modal.module.css";

interface Props {
  title: string;
  width?: number;
  /** It fills the left edge of the window. */
  isDrawer?: boolean;
  /** Shown beside the title. */
  status?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

const openers = new WeakMap<Element, HTMLElement | null>();

/** Where the keyboard goes back to. A menu or a dialog that opens this one is gone by then, so it is what opened those. */
function findOpener(): HTMLElement | null {
  const focused = document.activeElement as HTMLElement | null;
  const menu = focused?.closest("[role=menu]");
  const control = menu ? document.getElementById(menu.getAttribute("aria-labelledby") ?? "") : focused;
  const dialog = control?.closest(`.${styles.dialog}`);
  return dialog ? (openers.get(dialog) ?? null) : control;
}

/** Shortcuts ask this, so as not to change the page behind a dialog. */
export const isDialogOpen = (): boolean => document.querySelector(`.${styles.dialog}`) !== null;

/** A dialog that is open for as long as it is rendered. */
export function Modal({ title, width = 480, isDrawer, status, onClose, children }: Props): ReactNode {
  const [opener] = useState(findOpener);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.backdrop}>
          <Dialog.Content
            ref={(dialog) => void (dialog && openers.set(dialog, opener))}
            className={classes(styles.dialog, isDrawer && styles.drawer)}
            style={{ "--dialog-width": `${width}px` } as CSSProperties}
            aria-describedby={undefined}
            onCloseAutoFocus={() => opener?.focus()}
          >
            <header className="inline">
              <Dialog.Title className={isDrawer ? "spacer" : "clipped spacer"}>{title}</Dialog.Title>
              {status}
              <IconButton icon={X} label="Close" onClick={onClose} />
            </header>
            <Boundary name="This dialog">{children}</Boundary>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** For a dialog that may fail before it has rendered its `Modal`, and would take the view that opened it along. */
export function DialogBoundary({ title, onClose, children }: Pick<Props, "title" | "onClose" | "children">): ReactNode {
  return (
    <Boundary
      name="This dialog"
      frame={(error) => (
        <Modal title={title} onClose={onClose}>
          {error}
        </Modal>
      )}
    >
      {children}
    </Boundary>
  );
}
