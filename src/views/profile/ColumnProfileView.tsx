import { type ReactNode, useState } from "react";
import type { ColumnGaps } from "../../core/gaps/completeness.ts";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { formatValue } from "../../core/profile/wording.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { formatCount } from "../../core/wording.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { useAnalysis, useDescription, useInvalidCount } from "../../state/hooks.ts";
import { useCounted } from "../../state/query/stage.ts";
import { useQuery } from "../../state/query/use-query.ts";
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
  invalid,
  column,
  profile,
}: {
  invalid: number;
  column: ColumnGaps & { name: string };
  profile: ColumnProfile;
}): ReactNode {
  const { count, distinct, isEstimated, range, reading } = profile;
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
  const { name, firstName, isWritten, isNew } = useGridTable().columns[place]!;
  const [analysis, { args }, invalid] = [useAnalysis(), useCounted(), useInvalidCount(place)];
  const isStepped = isWritten || isNew || args.keptOnly;
  const { data } = useQuery("shownProfiles", isStepped ? { ...args, columns: [place] } : undefined);
  const own = { profile: analysis?.profiles?.get(place), gaps: useDescription().columns[place] };
  const { profile, gaps } = isStepped ? { profile: data?.profiles.get(place), gaps: data?.gaps.get(place) } : own;
  const isWhole = isStepped || analysis?.isProfiled;
  return (
    <div className={classes("panes", styles.columnTab)}>
      <ProfileHeader place={place} />
      <div className="pane" role="group" aria-label="Statistics" tabIndex={0}>
        {profile && <Figures invalid={isStepped ? 0 : invalid} column={{ ...gaps!, name }} profile={profile} />}
        {profile && (profile.isEstimated || !isWhole) && (
          <p className="muted hint">{isWhole ? "≈ marks an estimate." : "From the rows read so far."}</p>
        )}
      </div>
      <div className="pane">
        {profile ? <Distribution place={place} name={firstName} profile={profile} /> : <Waiting />}
      </div>
      <div className="pane">
        {isNew ? (
          <p className="pane-note">A step made this column, so it has no settings of its own.</p>
        ) : (
          <>
            {profile && <ColumnIssues place={place} name={name} profile={profile} />}
            <TypeEditor place={place} profile={own.profile} />
            <ConditionEditor key={place} place={place} />
          </>
        )}
      </div>
    </div>
  );
}
