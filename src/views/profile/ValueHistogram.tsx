import { memo, type ReactNode } from "react";
import { Bar, BarChart, type BarShapeProps, CartesianGrid, XAxis, type XAxisTickContentProps, YAxis } from "recharts";
import type { Bin, ColumnProfile } from "../../core/profile/types.ts";
import { formatValue } from "../../core/profile/wording.ts";
import type { Focus } from "../../core/rows/focus.ts";
import { plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { FILL_FIGURE } from "../ui/chart-props.ts";
import { classes } from "../ui/classes.ts";
import { compactCount } from "../ui/log-scale.ts";
import chart from "../ui/chart.module.css";
import styles from "./profile.module.css";

const MARGIN = { top: 6, right: 8, bottom: 0, left: 0 };
const SHORTEST_BAR_PX = 2;

interface Props {
  place: number;
  name: string;
  profile: ColumnProfile;
}

/** Days are whole in a bin's edges, unless the bins are shorter. */
const edgeText = (value: number, profile: ColumnProfile): string =>
  formatValue(value, profile).replace(/ 00:00:00$/, "");

const isPerNumber = ({ reading, range }: ColumnProfile): boolean =>
  reading.type === "integer" && range!.histogram.every(({ from, to }) => to - from === 1);

function BinBar({
  place,
  name,
  profile,
  shape: { x, y, width, height, payload, background },
}: Props & { shape: BarShapeProps }): ReactNode {
  // Recharts draws its previous bars once more after the data changes, so a bar's index may not be among the new bins.
  const { from, to, count } = payload as Bin;
  const last = from === profile.range!.histogram.at(-1)?.from;
  const focus: Focus = isPerNumber(profile)
    ? { condition: { column: name, in: [from] } }
    : { cell: { column: place, test: { is: "range", from, to, last } } };

  // The last bin includes its upper edge.
  const end = last ? "on" : `to under ${edgeText(to, profile)}`;
  const label = `${name} ${isPerNumber(profile) ? `is ${from}` : `from ${edgeText(from, profile)} ${end}`}`;
  const description = `${label}: ${profile.isEstimated ? "about " : ""}${plural(count, "row")}`;
  const isFocused = useIsFocused(focus);
  const shown = Math.max(height, SHORTEST_BAR_PX);
  return (
    count > 0 && (
      <g
        className={chart.bin}
        role="button"
        tabIndex={0}
        aria-label={description}
        aria-pressed={isFocused}
        onClick={() => focusOn(focus, label)}
        onKeyDown={({ key }) => (key === "Enter" || key === " ") && focusOn(focus, label)}
      >
        <title>{description}</title>
        <rect className={chart.slot} x={x} y={background?.y ?? y} width={width} height={background?.height ?? height} />
        <rect
          className={chart.passing}
          x={x + 1}
          y={y + height - shown}
          width={Math.max(1, width - 2)}
          height={shown}
          rx={1.5}
        />
      </g>
    )
  );
}

export const ValueHistogram = memo(function ValueHistogram(props: Props): ReactNode {
  const { place, name, profile } = props;
  const bins = profile.range!.histogram;
  return (
    <figure className={classes(chart.chart, styles.valueHistogram)} aria-label={`Values of ${name}`}>
      <BarChart<Bin>
        // The edges of one column must not be formatted as values of the next.
        key={`${place} ${profile.reading.type}`}
        {...FILL_FIGURE}
        data={bins}
        margin={MARGIN}
        barCategoryGap={0}
      >
        <CartesianGrid vertical={false} />
        <XAxis
          dataKey="from"
          height={20}
          tickLine={false}

          interval={Math.ceil(bins.length / (profile.reading.type === "date" ? 3 : 6)) - 1}
          tick={({ payload, x, y, width }: XAxisTickContentProps) => (
            // A label stands at the edge where its bin starts, or under a bin that is one whole number.
            <text
              x={Number(x) - (isPerNumber(profile) ? 0 : Number(width) / bins.length / 2)}
              y={Number(y) + 8}
              textAnchor="middle"
            >
              {edgeText(payload.value as number, profile)}
            </text>
          )}
        />
        <YAxis
          width={38}
          axisLine={false}
          tickLine={false}
          allowDecimals={false}
          tickCount={Math.min(5, 1 + Math.max(...bins.map(({ count }) => count)))}
          tickFormatter={compactCount}
        />
        <Bar
          dataKey="count"
          isAnimationActive={false}
          shape={(shape: BarShapeProps) => <BinBar {...props} shape={shape} />}
        />
      </BarChart>
    </figure>
  );
});
