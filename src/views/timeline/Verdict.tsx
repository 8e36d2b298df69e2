import { type ReactNode, useEffect, useRef, useState } from "react";
import type { JudgedPeriod } from "../../core/audit/types.ts";
import { describeVerdict } from "../../core/audit/wording.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { focusOn } from "../../state/focus.ts";
import { periodsFocus } from "../../state/query/timeline.ts";
import { acceptPeriod, withdrawPeriod } from "../../state/recipe/audit-edits.ts";
import { classes } from "../ui/classes.ts";
import styles from "./timeline.module.css";

const shortName = (period: string): string => period.slice(0, 16).replace("T", " ");

function NoteForm({ onSave, onCancel }: { onSave(note: string): void; onCancel(): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current!.focus(), []);
  return (
    <form
      className={classes("inline", styles.verdictActions)}
      onSubmit={(event) => {
        event.preventDefault();
        onSave(input.current!.value.trim());
      }}
    >
      <input
        ref={input}
        type="text"
        className="field small"
        aria-label="Why it is accepted"
        placeholder="Why? Such as a holiday"
        onKeyDown={({ key }) => key === "Escape" && onCancel()}
      />
      <button type="submit" className="button primary small">
        Save
      </button>
      <button type="button" className="button small" onClick={onCancel}>
        Cancel
      </button>
    </form>
  );
}

interface Props {
  settings: AuditSettings;
  judged: JudgedPeriod;
  /** The recipe accepts a new level from this period on. */
  isNewLevel: boolean;
  /** The start of a lasting drop, given only to the last of its periods. */
  dropSince: string | undefined;
  /** Called before an edit that may take this entry off the list, and the focus with it. */
  onLeave(): void;
}

export function Verdict({ settings, judged, isNewLevel, dropSince, onLeave }: Props): ReactNode {
  const { period, status, accepted } = judged;
  const [isNoting, setNoting] = useState(false);
  const link = useRef<HTMLButtonElement>(null);
  const closeNote = (): void => {
    setNoting(false);
    link.current!.focus();
  };
  return (
    <li>
      <div className="inline">
        <button
          ref={link}
          type="button"
          className="link digits"
          title={`Show the rows of ${period}`}
          onClick={() => focusOn(periodsFocus(settings, [judged]), `Period ${period}`)}
        >
          {shortName(period)}
        </button>
        <span className={status === "fail" ? "tag missing-text" : "tag"}>
          {isNewLevel && status === "pass" ? "new normal" : accepted === undefined ? status : "accepted"}
        </span>
        <span className="spacer" />
        {status === "fail" && !isNoting && (
          <button
            type="button"
            className="button quiet small"
            aria-label={`Accept ${period}`}
            onClick={() => setNoting(true)}
          >
            Accept…
          </button>
        )}
        {(accepted !== undefined || isNewLevel) && (
          <button
            type="button"
            className="button quiet small"
            aria-label={`Withdraw ${period}`}
            onClick={() => {
              onLeave();
              withdrawPeriod(settings, period);
            }}
          >
            Withdraw
          </button>
        )}
      </div>
      <p className="hint">{describeVerdict(judged, settings)}</p>
      {dropSince !== undefined && !isNoting && (
        <div className={classes("inline", styles.verdictActions)}>
          <button
            type="button"
            className="button small"
            title={`Expect this level from ${shortName(dropSince)} on`}
            onClick={() => {
              onLeave();
              acceptPeriod(settings, dropSince, { newLevel: true });
            }}
          >
            This is the new normal
          </button>
          <span className="muted hint digits">since {shortName(dropSince)}</span>
        </div>
      )}
      {isNoting && (
        <NoteForm
          onSave={(note) => {
            acceptPeriod(settings, period, note === "" ? {} : { note });
            closeNote();
          }}
          onCancel={closeNote}
        />
      )}
    </li>
  );
}
