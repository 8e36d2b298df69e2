import { Download } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { JudgedPeriod } from "../../core/audit/types.ts";
import { describeVerdict } from "../../core/audit/wording.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import type { Step } from "../../core/steps/registry.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { Audit } from "../../engine/analysis/timeline.ts";
import { exportPeriods, saveAuditReport } from "../../state/export/periods.ts";
import { focusOn } from "../../state/focus.ts";
import { useIsSummary, useRecipe } from "../../state/hooks.ts";
import { editAudit, periodsFocus } from "../../state/query/timeline.ts";
import { WarningList } from "../notes/WarningList.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import styles from "./timeline.module.css";

const PAGE = 50;

const looksAtOtherRows = (step: Step): boolean =>
  step.enabled !== false && (step.op === "dropColumns" || (step.op === "fill" && step.method !== "constant"));

function Verdict({ settings, judged }: { settings: AuditSettings; judged: JudgedPeriod }): ReactNode {
  const { period, status, accepted } = judged;
  const [note, setNote] = useState<string>();
  const link = useRef<HTMLButtonElement>(null);
  const others = settings.accepted?.filter((each) => each.period !== period) ?? [];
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
          {period.slice(0, 16).replace("T", " ")}
        </button>
        <span className={status === "fail" ? "tag missing-text" : "tag"}>
          {accepted === undefined ? status : "accepted"}
        </span>
        <span className="spacer" />
        {status === "fail" && note === undefined && (
          <button
            type="button"
            className="button quiet small"
            aria-label={`Accept ${period}`}
            onClick={() => setNote("")}
          >
            Accept…
          </button>
        )}
        {accepted !== undefined && (
          <button
            type="button"
            className="button quiet small"
            aria-label={`Withdraw ${period}`}
            onClick={() => editAudit(settings, { accepted: others.length > 0 ? others : undefined })}
          >
            Withdraw
          </button>
        )}
      </div>
      <p className="hint">{describeVerdict(judged, settings)}</p>
      {note !== undefined && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            editAudit(settings, { accepted: [...others, { period, note: note.trim() }] });
            setNote(undefined);
            link.current?.focus();
          }}
        >
          <input
            ref={(input) => input?.focus()}
            type="text"
            className="field small"
            aria-label="Why it is accepted"
            placeholder="Why? Such as a holiday. Then Enter"
            value={note}
            onChange={({ target }) => setNote(target.value)}
            onBlur={() => note === "" && setNote(undefined)}
          />
        </form>
      )}
    </li>
  );
}

export function Verdicts({ settings, audit }: { settings: AuditSettings; audit: Audit }): ReactNode {
  const { periods, undated, warnings } = audit;
  const [most, setMost] = useState(PAGE);
  const isSummary = useIsSummary();
  const differsByPeriod = useRecipe(({ steps = [] }) => steps.some(looksAtOtherRows));
  const notable = periods.filter(({ status, accepted }) => status !== "pass" || accepted !== undefined).toReversed();
  const failing = notable.filter(({ status }) => status === "fail").length;
  return (
    <div className="pane">
      <div className="inline">
        <strong className="spacer digits" role="status">
          {formatCount(failing)} of {plural(periods.length, "period")}{" "}
          {failing === 1 || periods.length === 1 ? "fails" : "fail"}
        </strong>
        <Menu
          trigger={
            <button type="button" className="button small">
              <Download size={13} aria-hidden /> Save
            </button>
          }
        >
          <MenuItem
            icon={Download}
            disabled={isSummary}
            onSelect={() => void exportPeriods(settings, audit, "passing")}
          >
            Passing periods
          </MenuItem>
          <MenuItem icon={Download} disabled={isSummary} onSelect={() => void exportPeriods(settings, audit, "held")}>
            Held rows and rows without a timestamp
          </MenuItem>
          <MenuItem icon={Download} onSelect={() => saveAuditReport(settings, audit)}>
            Audit report
          </MenuItem>
        </Menu>
      </div>
      {undated > 0 && (
        <button
          type="button"
          className="link hint"
          onClick={() => focusOn(periodsFocus(settings, periods, true), "No valid timestamp")}
        >
          {plural(undated, "row has", "rows have")} no valid timestamp
        </button>
      )}
      {differsByPeriod && (
        <p className="muted hint">
          Here the steps see the whole file. <code>lacuna publish</code> runs them on each period alone, so its fills
          and drops may differ.
        </p>
      )}
      {warnings.length > 0 && <WarningList warnings={warnings} />}
      {notable.length === 0 && (
        <p className="pane-note hint">
          A period that fails is listed here, with its reason. Tighten the limits above to catch smaller changes.
        </p>
      )}
      <ol className={styles.verdicts} aria-label="Verdicts">
        {notable.slice(0, most).map((judged) => (
          <Verdict key={judged.period} settings={settings} judged={judged} />
        ))}
      </ol>
      {notable.length > most && (
        <button type="button" className="link" onClick={() => setMost(most + 4 * PAGE)}>
          Show earlier ones
        </button>
      )}
    </div>
  );
}
