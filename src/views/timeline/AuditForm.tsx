import { memo, type ReactNode } from "react";
import { EVERY, type Every } from "../../core/audit/types.ts";
import { columnFinder } from "../../core/names.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { useColumnNames, useRecipe } from "../../state/hooks.ts";
import { editAudit } from "../../state/query/timeline.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Popup } from "../ui/Popup.tsx";
import styles from "./timeline.module.css";

interface Props {
  settings: AuditSettings;
  asOf: string | undefined;
  onAsOf(asOf: string | undefined): void;
}

const Zones = memo(function Zones({ own }: { own: string }): ReactNode {
  return [...new Set(["UTC", own, ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
    <option key={zone}>{zone}</option>
  ));
});

function Clock({ settings, asOf, onAsOf }: Props): ReactNode {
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
      <input
        type="datetime-local"
        className="field"
        aria-label="As of"
        title="Now, unless set"
        defaultValue={asOf}
        onBlur={({ target }) => onAsOf(target.value || undefined)}
      />
      <span className="muted">Delay (minutes)</span>
      <NumberField
        label="Minutes that rows may be late"
        value={lateMinutes}
        onChange={(value) => editAudit(settings, { lateMinutes: value }, "lateness")}
      />
    </div>
  );
}

export function AuditForm(props: Props): ReactNode {
  const { settings, asOf } = props;
  const names = useColumnNames();
  const isKept = useRecipe((recipe) => recipe.audit !== undefined);
  const { every = "day", baseline = "seasonal", timeZone = "UTC" } = settings;
  const rule = (
    key: "minRows" | "minScore" | "maxDeviations",
    label: string,
    usual: number,
    limits: { whole?: boolean; max?: number },
  ): ReactNode => (
    <span className="inline">
      <span className="muted">{label}</span>
      <NumberField
        label={label}
        value={settings[key] ?? usual}
        {...limits}
        onChange={(value) => (value > 0 || usual === 0) && editAudit(settings, { [key]: value || undefined }, key)}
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
        onChange={({ target }) => editAudit(settings, { every: target.value as Every })}
      >
        {EVERY.map((each) => (
          <option key={each} value={each}>
            by {each}
          </option>
        ))}
      </select>
      <Popup
        label="Zone and lateness"
        trigger={
          <button type="button" className="button small" title="Zone, as-of time and lateness">
            {timeZone}, as of {asOf?.replace("T", " ") ?? "now"}
          </button>
        }
      >
        <Clock {...props} />
      </Popup>
      {rule("minRows", "Min. rows", 0, { whole: true })}
      {rule("minScore", "Min. score", 0, { max: 1 })}
      {rule("maxDeviations", "Max. deviations", 3, {})}
      <select
        className="field"
        aria-label="Baseline"
        value={baseline}
        onChange={({ target }) => editAudit(settings, { baseline: target.value as "mean" | "seasonal" })}
      >
        <option value="seasonal">seasonal baseline</option>
        <option value="mean">mean baseline</option>
      </select>
      {!isKept && (
        <button type="button" className="link" onClick={() => editAudit(settings, {})}>
          Save in recipe
        </button>
      )}
    </div>
  );
}
