import type { ReactNode } from "react";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { columnFinder } from "../../core/names.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { useColumnNames, useDescription } from "../../state/hooks.ts";
import { timesKey, useAudit, useAuditSettings } from "../../state/query/timeline.ts";
import { classes } from "../ui/classes.ts";
import { DATE_FORMATS } from "../ui/type-labels.ts";
import { Waiting } from "../ui/Waiting.tsx";
import { AuditForm } from "./AuditForm.tsx";
import { PeriodCharts } from "./PeriodCharts.tsx";
import { TimeColumnChoice } from "./TimeColumnChoice.tsx";
import { Verdicts } from "./Verdicts.tsx";
import styles from "./timeline.module.css";

function Fault({ fault, column }: { fault: string; column: string }): ReactNode {
  const place = columnFinder(useColumnNames())(column);
  const formats = fault.includes("day-first")
    ? (["day-first", "month-first", "year-first"] as const)
    : (["epoch-seconds", "epoch-millis", "excel-serial"] as const);
  return (
    <div className="pane-note stack" role="alert">
      {fault}
      {fault.includes("dateFormat") && place !== undefined && (
        <div className={classes("inline", styles.dateFormats)}>
          {formats.map((dateFormat) => (
            <button
              key={dateFormat}
              type="button"
              className="button small"
              onClick={() => changeColumn(place, { dateFormat })}
            >
              {DATE_FORMATS[dateFormat]}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

function Audited({ settings }: { settings: AuditSettings }): ReactNode {
  const { data: audit, error } = useAudit(settings);
  return (
    <>
      <AuditForm settings={settings} />
      {audit && audit.periods.length > 0 ? (
        <div className={classes("panes", styles.timeline)}>
          <PeriodCharts key={timesKey(settings) + audit.periods.length} settings={settings} periods={audit.periods} />
          <Verdicts settings={settings} audit={audit} />
        </div>
      ) : (
        <div className="panes">
          {error ? (
            <Fault fault={error} column={settings.column} />
          ) : !audit ? (
            <Waiting />
          ) : (
            <p className="pane-note">No row has a valid timestamp.</p>
          )}
        </div>
      )}
    </>
  );
}

export function TimelineTab(): ReactNode {
  const settings = useAuditSettings();
  const { countedUnder } = useDescription();
  if (countedUnder && !countedUnder.audit)
    return (
      <div className="panes">
        <p className="pane-note">This summary has no periods. Make it again with a recipe that has an audit.</p>
      </div>
    );
  if (settings) return <Audited settings={settings} />;
  return <div className="panes">{settings === undefined ? <Waiting /> : <TimeColumnChoice />}</div>;
}
