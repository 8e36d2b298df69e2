import { Asterisk, Ellipsis } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { withRequired } from "../../core/recipe/edit-contexts.ts";
import { formatCount, formatPercent } from "../../core/wording.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { editContext } from "../../state/recipe/edits.ts";
import { useColumnNames } from "../../state/hooks.ts";
import { focusOn } from "../../state/focus.ts";
import { slideTo, weightEdit } from "../../state/recipe/sliders.ts";
import { showColumn } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Popup } from "../ui/Popup.tsx";
import { Slider } from "../ui/Slider.tsx";
import { TypeIcon } from "../ui/TypeIcon.tsx";
import { compactCount } from "../ui/log-scale.ts";
import { ColumnSettings } from "./ColumnSettings.tsx";
import styles from "./columns.module.css";

/** From here on, a whole count would crowd out the name. */
const LONGEST_COUNT = 1e8;

interface Props {
  column: ColumnDescription;
  place: number;
  rowIndex: number;
  top: number;
  weight: number;
  /** Of all weight, as it is shown: most moves of another slider leave that text as it is. */
  share: string;
  largest: number;
  required: boolean;
  dropped: boolean;
  /** Some column of the table has absent fields, nulls or NaNs, so each row has a line for them. */
  hasKinds: boolean;
}

// A drag changes every row's share. The parts of a row are memoised so that nothing else is rendered again.

const NameAndGaps = memo(function NameAndGaps({
  column,
  place,
  dropped,
  required,
}: Pick<Props, "column" | "place" | "dropped" | "required">): ReactNode {
  const { name, missing, completeness, vanished } = column;
  const tag = vanished ? "not in file" : dropped ? "dropped" : required && "required";
  const gapShare = completeness === null ? null : 1 - completeness;
  return (
    <>
      <div role="rowheader" className={styles.columnName}>
        <TypeIcon column={place} />
        <button
          type="button"
          className={dropped ? "plain clipped dropped" : "plain clipped"}
          title={name}
          disabled={vanished}
          onClick={() => showColumn(place)}
        >
          <Name text={name} />
        </button>
        {tag && <span className="tag">{tag}</span>}
      </div>
      <div role="cell">
        <button
          type="button"
          className={classes("plain", styles.columnGaps, "digits")}
          title={`${formatCount(missing)} missing. Show these rows`}
          disabled={missing === 0}
          onClick={() => focusOn({ missing: [place] }, `${name} is missing`)}
        >
          {missing > 0 && (
            <span className="muted">{missing < LONGEST_COUNT ? formatCount(missing) : compactCount(missing)}</span>
          )}
          <span className={styles.gapBar} aria-hidden>
            {missing > 0 && <span style={{ width: `${100 * gapShare!}%` }} />}
          </span>
          <span className={classes(styles.gapShare, missing > 0 ? "missing-text" : "muted")}>
            {missing > 0 ? formatPercent(gapShare) : "none"}
          </span>
        </button>
      </div>
    </>
  );
});

const GapKinds = memo(function GapKinds({
  column: { missing, absent, nulls, nans },
}: Pick<Props, "column">): ReactNode {
  const kinds = [
    [absent, "absent"],
    [nulls, "null"],
    [missing - absent - nulls, "empty or missing value"],
    [nans, "NaN, not missing"],
  ] as const;
  return (
    <div role="cell" className={classes(styles.gapKinds, "clipped muted digits")}>
      {kinds.flatMap(([count, kind]) => (count > 0 ? `${formatCount(count)} ${kind}` : [])).join(" · ") ||
        "in every record"}
    </div>
  );
});

const WeightInputs = memo(function WeightInputs({
  name,
  weight,
  largest,
}: { name: string } & Pick<Props, "weight" | "largest">): ReactNode {
  const names = useColumnNames();
  // The scale holds still while its slider is in use, or the largest weight could never be dragged down.
  const [heldScale, setHeldScale] = useState(0);
  const max = Math.max(largest, heldScale);
  const edit = weightEdit(names, name);
  return (
    <>
      <Slider
        label={`Weight of ${name}`}
        value={weight}
        max={max}
        step={10 ** Math.floor(Math.log10(max)) / 100}
        edit={edit}
        onFocus={() => setHeldScale(largest)}
        onBlur={() => setHeldScale(0)}
      />
      <NumberField label={`${name}: exact weight`} value={weight} onChange={(value) => slideTo(edit, value)} />
    </>
  );
});

const Switches = memo(function Switches({
  column,
  place,
  required,
}: Pick<Props, "column" | "place" | "required">): ReactNode {
  const names = useColumnNames();
  const { name } = column;
  return (
    <>
      <IconButton
        icon={Asterisk}
        label={`Require ${name}`}
        title="Required: a row without it scores 0"
        small
        aria-pressed={required}
        onClick={() => editContext((context) => withRequired(context, names, name, !required))}
      />
      <Popup
        label={`Settings of ${name}`}
        side="right"
        trigger={<IconButton icon={Ellipsis} label={`Settings of ${name}`} small />}
      >
        <ColumnSettings column={column} place={place} />
      </Popup>
    </>
  );
});

export const ColumnRow = memo(function ColumnRow({
  column,
  place,
  rowIndex,
  top,
  weight,
  share,
  largest,
  required,
  dropped,
  hasKinds,
}: Props): ReactNode {
  return (
    <div
      className={classes(styles.columnRow, hasKinds && styles.withKinds)}
      role="row"
      aria-rowindex={rowIndex}
      style={{ top }}
      data-column={column.name}
      data-missing={column.missing}
    >
      <NameAndGaps column={column} place={place} dropped={dropped} required={required} />
      {hasKinds && <GapKinds column={column} />}
      <div role="cell" className={styles.columnWeight}>
        <WeightInputs name={column.name} weight={weight} largest={largest} />
        <span className={classes(styles.weightShare, "digits")} title="This column's share of all weight">
          {share} <span className="muted">of weight</span>
        </span>
        <Switches column={column} place={place} required={required} />
      </div>
    </div>
  );
});
