import { Download } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { acceptedPeriods } from "../../core/audit/accepted.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { isOn, kindOf, type Step } from "../../core/steps/registry.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { Audit } from "../../engine/analysis/timeline.ts";
import { exportPeriods, saveAuditReport } from "../../state/export/periods.ts";
import { focusOn } from "../../state/focus.ts";
import { useIsSummary, useRecipe } from "../../state/hooks.ts";
import { periodsFocus } from "../../state/query/timeline.ts";
import { WarningList } from "../notes/WarningList.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { Verdict } from "./Verdict.tsx";
import styles from "./timeline.module.css";

const PAGE = 50;

const looksAtOtherRows = (step: Step): boolean =>
  isOn(step) && (step.op === "fill" ? step.method !== "constant" : kindOf(step).dependsOn(step).otherRows);

export function Verdicts({ settings, audit }: { settings: AuditSettings; audit: Audit }): ReactNode {
  const { periods, undated, learned, warnings } = audit;
  const [most, setMost] = useState(PAGE);
  const isSummary = useIsSummary();
  const differsByPeriod = useRecipe(({ steps = [] }) => steps.some(looksAtOtherRows));
  const tally = useRef<HTMLElement>(null);
  const entries = acceptedPeriods(settings);
  const isNewLevel = (period: string): boolean => entries.get(period)?.newLevel === true;
  const notable = periods
    .filter(({ period, status, accepted }) => status !== "pass" || accepted !== undefined || isNewLevel(period))
    .toReversed();
  const lastOfDrop = new Map(periods.map(({ dropSince, period }) => [dropSince, period]));
  const failing = notable.filter(({ status }) => status === "fail").length;
  return (
    <div className="pane">
      <div className="inline">
        <strong ref={tally} tabIndex={-1} className="spacer digits" role="status">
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
      {learned && (
        <p className="hint">
          <span className="muted">Learned:</span> {learned}
        </p>
      )}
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
          Here the steps see the whole file. <code>lacuna publish</code> runs them on each period alone, so steps that
          look at other rows, such as fills and dropping duplicates, may give other results.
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
          <Verdict
            key={judged.period}
            settings={settings}
            judged={judged}
            isNewLevel={isNewLevel(judged.period)}
            dropSince={lastOfDrop.get(judged.dropSince) === judged.period ? judged.dropSince : undefined}
            onLeave={() => tally.current!.focus()}
          />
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
