import { type ReactNode, useState } from "react";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { formatValue } from "../../core/profile/wording.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { formatCount } from "../../core/wording.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { useAnalysis, useDescription, useInvalidCount } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { Segments } from "../ui/Segments.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import { ValueList } from "../values/ValueList.tsx";
import { ColumnIssues } from "./ColumnIssues.tsx";
import { ConditionEditor } from "./ConditionEditor.tsx";
import { ProfileHeader } from "./ProfileHeader.tsx";
import { TypeEditor } from "./TypeEditor.tsx";
import { ValueHistogram } from "./ValueHistogram.tsx";
import styles from "./profile.module.css";

function Figures({
  place,
  column,
  profile,
}: {
  place: number;
  column: ColumnDescription;
  profile: ColumnProfile;
}): ReactNode {
  const { count, distinct, isEstimated, range, reading } = profile;
  const invalid = useInvalidCount(place);
  const about = isEstimated ? "≈ " : "";
  const shown = (value: number | undefined, mark = ""): string | undefined =>
    value === undefined ? undefined : mark + formatValue(value, profile);
  const isNumber = isNumberType(reading.type);
  const figures = {
    Present: formatCount(count),
    Missing: formatCount(column.missing),
    Invalid: invalid > 0 ? formatCount(invalid) : undefined,
    "Not applicable": column.notApplicable > 0 ? formatCount(column.notApplicable) : undefined,
    Distinct: about + formatCount(distinct),
    Unit: (reading.prefix + reading.suffix).trim() || undefined,
    Sum: isNumber ? shown(range?.sum) : undefined,
    Mean: isNumber ? shown(range?.mean) : undefined,
    Min: shown(range?.min),
    "25%": shown(range?.quartiles?.[0], about),
    Median: shown(range?.quartiles?.[1], about),
    "75%": shown(range?.quartiles?.[2], about),
    Max: shown(range?.max),
  };
  return (
    <dl className={classes(styles.columnFigures, "digits")} aria-label={`Statistics of ${column.name}`}>
      {Object.entries(figures).map(
        ([name, figure]) =>
          figure !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

const VALUE_VIEWS = [
  [false, "Histogram"],
  [true, "Every value"],
] as const;

function Distribution({ place, name, profile }: { place: number; name: string; profile: ColumnProfile }): ReactNode {
  const { range, count, distinct } = profile;
  const [wantsList, setWantsList] = useState(false);
  if (count === 0) return <p className="pane-note">This column has no values.</p>;
  const hasHistogram = range !== null && range.histogram.length > 1 && distinct > 2;
  return (
    <>
      {hasHistogram && (
        <div className="inline">
          <Segments label="View of the values" value={wantsList} options={VALUE_VIEWS} onChange={setWantsList} />
          {!wantsList && profile.isEstimated && <span className="muted hint">From a sample</span>}
        </div>
      )}
      {hasHistogram && !wantsList ? (
        <ValueHistogram place={place} name={name} profile={profile} />
      ) : (
        <ValueList column={place} />
      )}
    </>
  );
}

export function ColumnProfileView({ place }: { place: number }): ReactNode {
  const { columns } = useDescription();
  const column = columns[place]!;
  const analysis = useAnalysis();
  const profile = analysis?.profiles?.get(place);
  return (
    <div className={classes("panes", styles.columnTab)}>
      <ProfileHeader place={place} />
      <div className="pane" role="group" aria-label="Statistics" tabIndex={0}>
        {profile && <Figures place={place} column={column} profile={profile} />}
        {profile && (profile.isEstimated || !analysis!.isProfiled) && (
          <p className="muted hint">{analysis!.isProfiled ? "≈ marks an estimate." : "From the rows read so far."}</p>
        )}
      </div>
      <div className="pane">
        {profile ? <Distribution place={place} name={column.name} profile={profile} /> : <Waiting />}
      </div>
      <div className="pane">
        {profile && <ColumnIssues place={place} name={column.name} profile={profile} />}
        <TypeEditor place={place} profile={profile} />
        <ConditionEditor key={place} place={place} />
      </div>
    </div>
  );
}
