import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type CSSProperties, type ReactNode, useState } from "react";
import { IconButton } from "./IconButton.tsx";

interface Props {
  title: string;
  width?: number;
  onClose(): void;
  children: ReactNode;
}

/** A dialog that is open for as long as it is rendered. */
export function Modal({ title, width = 480, onClose, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop">
          <Dialog.Content
            className="dialog"
            style={{ "--dialog-width": `${width}px` } as CSSProperties}
            aria-describedby={undefined}
            onCloseAutoFocus={() => opener?.focus()}
          >
            <header className="inline">
              <Dialog.Title className="clipped spacer">{title}</Dialog.Title>
              <IconButton icon={X} label="Close" onClick={onClose} />
            </header>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
