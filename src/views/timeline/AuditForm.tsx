import { memo, type ReactNode, useRef } from "react";
import { EVERY, type Every } from "../../core/audit/types.ts";
import { columnFinder } from "../../core/names.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { useColumnNames, useDescription, useIsSummary } from "../../state/hooks.ts";
import { changePeriodLength, editAudit } from "../../state/recipe/audit-edits.ts";
import { changeTimelineView, useAsOf } from "../../state/timeline-view.ts";
import { classes } from "../ui/classes.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import type { NumberLimits } from "../ui/number-entry.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Popup } from "../ui/Popup.tsx";
import styles from "./timeline.module.css";

interface Props {
  settings: AuditSettings;
}

const Zones = memo(function Zones({ own }: { own: string }): ReactNode {
  return [...new Set(["UTC", own, ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
    <option key={zone}>{zone}</option>
  ));
});

function AsOfField(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function apply(): void {
    const { value, validity } = input.current!;
    // A half-typed time has no value, and must not be taken for "now".
    if (!validity.badInput) changeTimelineView({ asOf: value || undefined });
  }
  return (
    <span className="inline">
      <input
        ref={input}
        type="datetime-local"
        className="field"
        aria-label="As of"
        title="Now, unless set"
        max="9999-12-31T23:59"
        defaultValue={useAsOf()}
        onBlur={apply}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.reportValidity() && apply()}
      />
      <button
        type="button"
        className="button small"
        onClick={() => {
          input.current!.value = "";
          apply();
        }}
      >
        Now
      </button>
    </span>
  );
}

function CountSelect({ settings }: Props): ReactNode {
  const { countColumn } = settings;
  const { columns } = useDescription();
  const numbers = columns.filter(({ type, vanished }) => isNumberType(type) && !vanished).map(({ name }) => name);
  const offered = useIsSummary() ? [] : numbers;
  const names = countColumn === undefined || offered.includes(countColumn) ? offered : [countColumn, ...offered];
  if (names.length === 0) return null;
  return (
    <select
      className="field"
      aria-label="Count column"
      title="If each row holds a count, as in a table of daily totals, add up that column"
      value={countColumn === undefined ? -1 : names.indexOf(countColumn)}
      onChange={({ target }) => editAudit(settings, { countColumn: names[Number(target.value)] })}
    >
      <option value={-1}>count rows</option>
      {names.map((name, at) => (
        <option key={name} value={at}>
          add up {name}
        </option>
      ))}
    </select>
  );
}

function Clock({ settings }: Props): ReactNode {
  const names = useColumnNames();
  const { timeColumn, timeZone = "UTC", lateMinutes = 0 } = settings;
  return (
    <div className="form-grid">
      <span className="muted">Time of day</span>
      <select
        className="field"
        aria-label="Time of day"
        value={names.indexOf(timeColumn ?? "")}
        onChange={({ target }) => editAudit(settings, { timeColumn: names[Number(target.value)] })}
      >
        <option value={-1}>in the same column</option>
        {names.map((name, at) => (
          <option key={name} value={at}>
            {name}
          </option>
        ))}
      </select>
      <span className="muted">Zone</span>
      <select
        className="field"
        aria-label="Zone"
        value={timeZone}
        onChange={({ target }) => editAudit(settings, { timeZone: target.value })}
      >
        <Zones own={timeZone} />
      </select>
      <span className="muted">As of</span>
      <AsOfField />
      <span className="muted">Delay (minutes)</span>
      <NumberField
        label="Minutes that rows may be late"
        value={lateMinutes}
        onChange={(value) => editAudit(settings, { lateMinutes: value }, "lateness")}
      />
    </div>
  );
}

export function AuditForm({ settings }: Props): ReactNode {
  const asOf = useAsOf();
  const names = useColumnNames();
  const { every = "day", baseline = "seasonal", timeZone = "UTC" } = settings;
  const rule = (
    key: "minRows" | "minScore" | "maxDeviations",
    label: string,
    usual: number,
    limits: NumberLimits,
  ): ReactNode => (
    <span className="inline">
      <span className="muted">{label}</span>
      <NumberField
        label={label}
        value={settings[key] ?? usual}
        {...limits}
        onChange={(value) => editAudit(settings, { [key]: value || undefined }, key)}
      />
    </span>
  );
  return (
    <div className={styles.auditForm}>
      <ColumnSelect
        label="Time column"
        value={columnFinder(names)(settings.column)}
        onChange={(column) => editAudit(settings, { column: names[column]! })}
      />
      <select
        className="field"
        aria-label="Period"
        value={every}
        onChange={({ target }) => changePeriodLength(settings, target.value as Every)}
      >
        {EVERY.map((each) => (
          <option key={each} value={each}>
            by {each}
          </option>
        ))}
      </select>
      <CountSelect settings={settings} />
      <Popup
        label="Zone and lateness"
        width={390}
        trigger={
          <button type="button" className={classes("button small", styles.clock)} title="Zone, as-of time and lateness">
            <span className="clipped">
              {timeZone}, as of {asOf?.replace("T", " ") ?? "now"}
            </span>
          </button>
        }
      >
        <Clock settings={settings} />
      </Popup>
      {rule("minRows", "Min. rows", 0, { whole: true })}
      {rule("minScore", "Min. score", 0, { max: 1 })}
      {rule("maxDeviations", "Max. deviations", 3, { positive: true })}
      <select
        className="field"
        aria-label="Baseline"
        value={baseline}
        onChange={({ target }) => editAudit(settings, { baseline: target.value as "mean" | "seasonal" })}
      >
        <option value="seasonal">seasonal baseline</option>
        <option value="mean">mean baseline</option>
      </select>
    </div>
  );
}
