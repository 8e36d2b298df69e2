import { type FormEvent, type ReactNode, useState } from "react";
import { formatBytes, formatCount, plural } from "../../core/wording.ts";
import type { Part } from "../../state/intake/combined-file.ts";
import { inNaturalOrder, type Offer, type Way } from "../../state/intake/several-files.ts";
import { setState } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { Modal } from "../ui/Modal.tsx";
import { Name } from "../ui/Name.tsx";
import styles from "./offer.module.css";

/** Each open file has a worker, and a tab does not hold hundreds of them. */
const MOST_SEPARATE = 50;
const LABELS: Record<Way, string> = { combine: "Combine", compare: "Compare", separate: "Open separately" };

const close = (): void => setState({ offer: null });

export default function OfferDialog({ offer }: { offer: Offer }): ReactNode {
  const [ticked, setTicked] = useState<ReadonlySet<Part>>(new Set(offer.chosen));
  const [wanted, setWanted] = useState(offer.way);
  const [isSwapped, setSwapped] = useState(false);
  const parts = offer.parts.filter((part) => ticked.has(part));
  const pair = parts.length === 2 ? inNaturalOrder(parts, false) : [];
  const [older, newer] = isSwapped ? pair.toReversed() : pair;
  const isTooMany = parts.length > MOST_SEPARATE;
  const canOpen = { combine: parts.length > 0, compare: pair.length > 0, separate: parts.length > 0 && !isTooMany };
  const hints: Record<Way, ReactNode> = {
    combine: "One table, in the order below, with columns joined by name.",
    compare: newer ? (
      <>
        What changed from {older!.name} to {newer.name}.{" "}
        {wanted === "compare" && (
          <button type="button" className="link" onClick={() => setSwapped(!isSwapped)}>
            Swap
          </button>
        )}
      </>
    ) : (
      "What changed from one file to the next. Tick two files."
    ),
    separate: `Each is a table of its own.${isTooMany ? ` Tick at most ${MOST_SEPARATE} files.` : ""}`,
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    close();
    offer.open(wanted, wanted === "compare" ? [older!, newer!] : parts);
  };
  const namesLeftOut =
    offer.warnings.length > 0 && offer.chosen.filter((part) => ticked.has(part)).length === parts.length;
  const isAll = parts.length === offer.parts.length;
  return (
    <Modal title={`Open ${offer.folder ?? plural(offer.parts.length, "file")}`} width={520} onClose={close}>
      <form className="stack" onSubmit={submit}>
        <div className={styles.ways} role="radiogroup" aria-label="How to open them">
          {(Object.keys(LABELS) as Way[]).map((way) => (
            <label key={way}>
              <input
                type="radio"
                name="way"
                autoFocus={way === offer.way}
                checked={way === wanted}
                onChange={() => setWanted(way)}
              />
              <span>
                <strong>{LABELS[way]}</strong> <small>{hints[way]}</small>
              </span>
            </label>
          ))}
        </div>
        <div>
          <p className="inline muted hint digits">
            <span className="spacer">
              {!isAll && `${formatCount(parts.length)} of `}
              {plural(offer.parts.length, "file")},{" "}
              {formatBytes(parts.reduce((sum, { source }) => sum + source.size, 0))}
            </span>
            <button type="button" className="link" onClick={() => setTicked(new Set(isAll ? [] : offer.parts))}>
              {isAll ? "Tick none" : "Tick all"}
            </button>
          </p>
          <ul className={styles.files} aria-label="Files">
            {offer.parts.map((part, at) => (
              // Two files may have one name.
              <li key={at}>
                <label className="inline">
                  <input
                    type="checkbox"
                    checked={ticked.has(part)}
                    onChange={({ target }) =>
                      setTicked(new Set(target.checked ? [...parts, part] : parts.filter((each) => each !== part)))
                    }
                  />
                  <Name text={part.name} className="spacer" />{" "}
                  <small className={classes("muted", "digits")}>{formatBytes(part.source.size)}</small>
                </label>
              </li>
            ))}
          </ul>
          {namesLeftOut && <p className="muted hint">{offer.warnings.map(({ message }) => message).join(" ")}</p>}
        </div>
        <div className="actions">
          <button type="button" className="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={!canOpen[wanted]}>
            {LABELS[wanted]}
          </button>
        </div>
      </form>
    </Modal>
  );
}
