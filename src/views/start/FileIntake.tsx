import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { isLink } from "../../io/portal/link.ts";
import { withIntake } from "../../state/intake/on-demand.ts";
import { useStore } from "../../state/store.ts";
import { isDialogOpen } from "../ui/Modal.tsx";
import { askForLinks, LinkDialog } from "./LinkDialog.tsx";
import styles from "./start.module.css";

const OfferDialog = lazy(() => import("./OfferDialog.tsx"));

const FILE_INPUT_ID = "data-file";

export const chooseDataFile = (): void => document.getElementById(FILE_INPUT_ID)!.click();

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

// After an event the browser takes its files back, so they are listed at once.
function open([...files]: FileList): void {
  withIntake(({ openFiles }) => openFiles(files));
}

function onDrop({ items, files: [...files] }: DataTransfer): void {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  withIntake(({ openDropped }) => openDropped(entries, files));
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest("input:not([type=range], [type=file]), textarea")))
    return;
  if (isDialogOpen()) return;
  // A spreadsheet copies its cells both as text and as a picture of them.
  const text = clipboardData.getData("text/plain");
  if (text.trim().split(/\s+/).every(isLink)) askForLinks(text.trim());
  else if (/[\r\n]./.test(text.trim()) || (clipboardData.files.length === 0 && /^\s*[[{]/.test(text)))
    withIntake(({ openPasted }) => openPasted(text));
  else open(clipboardData.files);
}

/** The ways in: picking, dropping anywhere on the page, pasting, and links. */
export function FileIntake(): ReactNode {
  const [dragDepth, setDragDepth] = useState(0);
  const linkText = useStore((state) => state.linkText);
  const offer = useStore((state) => state.offer);
  useEffect(() => {
    const unmounted = new AbortController();
    const onDrag = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      handle: (event: DragEvent) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, listener, { signal: unmounted.signal });
    };
    onDrag("dragenter", () => setDragDepth((depth) => depth + 1));
    onDrag("dragleave", () => setDragDepth((depth) => Math.max(0, depth - 1)));
    onDrag("dragover", () => undefined);
    onDrag("drop", (event) => {
      setDragDepth(0);
      onDrop(event.dataTransfer!);
    });
    window.addEventListener("paste", onPaste, { signal: unmounted.signal });
    return () => unmounted.abort();
  }, []);

  return (
    <>
      <input
        id={FILE_INPUT_ID}
        className="visually-hidden"
        type="file"
        multiple
        aria-label="Open data file"
        tabIndex={-1}
        onChange={({ target }) => {
          open(target.files!);
          target.value = "";
        }}
      />
      {linkText !== null && <LinkDialog firstText={linkText} />}
      <Suspense>{offer && <OfferDialog key={offer.id} offer={offer} />}</Suspense>
      {dragDepth > 0 && <div className={styles.dropVeil}>Drop to open. It stays on this computer.</div>}
    </>
  );
}
