import { memo, type ReactNode, useMemo } from "react";
import {
  Bar,
  BarChart,
  type BarShapeProps,
  CartesianGrid,
  usePlotArea,
  XAxis,
  type XAxisTickContentProps,
  YAxis,
} from "recharts";
import { BIN_COUNT, binStart } from "../../core/score/statistics.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { chipsOf, focusOn } from "../../state/focus.ts";
import { useDescription, useFile } from "../../state/hooks.ts";
import { useStore } from "../../state/store.ts";
import { FILL_FIGURE } from "../ui/chart-props.ts";
import { classes } from "../ui/classes.ts";
import { compactCount, logHeight, logTickLabel, logTicks } from "../ui/log-scale.ts";
import chart from "../ui/chart.module.css";

/** The threshold's slider and shade line up with the plot by this: see `--axis-width`. */
const AXIS_WIDTH_PX = 40;
const NARROWEST_LABELLED_PX = 21;
const MARGIN = { top: 14, right: 0, bottom: 0, left: 0 };
const LABELLED_BINS = [0, 4, 8, 12, 16, 20];

export const binLabel = (bin: number): string =>
  bin === BIN_COUNT - 1 ? "1" : `${binStart(bin).toFixed(2)} to under ${binStart(bin + 1).toFixed(2)}`;

/**
 * Recharts lays out one full-height slot a bin, and each slot reads its own count. New data given to the chart would
 * be drawn a frame after the score, and lay out the axes again on every move of a slider.
 */
function Slot({ x, y, width, height, index: bin }: BarShapeProps): ReactNode {
  const { rows } = useDescription();
  const count = useFile(({ result: { scores } }) => (scores.weighted ? scores.threshold.histogram[bin]! : 0));
  const passing = useFile(({ result: { scores } }) => (scores.weighted ? scores.threshold.passing[bin]! : 0));
  const chosen = useStore((state) => chipsOf(state).find(({ focus }) => focus.bin !== undefined)?.focus.bin);
  const topOf = (amount: number): number => y + height * (1 - logHeight(amount) / logHeight(Math.max(1, rows)));
  const bar = (amount: number, className: string | undefined): ReactNode =>
    amount > 0 && (
      <rect
        className={className}
        x={x + 1.5}
        y={topOf(amount)}
        width={Math.max(1, width - 3)}
        height={y + height - topOf(amount)}
        rx={2}
      />
    );
  const toggle = (): void => focusOn({ bin }, `Score ${binLabel(bin)}`);
  const label = `Score ${binLabel(bin)}: ${plural(count, "row")}${passing < count ? `, ${formatCount(count - passing)} dropped` : ""}`;
  return (
    <g
      className={classes(chart.bin, chosen !== undefined && chosen !== bin && chart.unchosen)}
      data-bin={bin}
      data-count={count}
      data-passing={passing}
      {...(count > 0 && {
        role: "button",
        tabIndex: 0,
        "aria-label": label,
        "aria-pressed": chosen === bin,
        onClick: toggle,
      })}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && toggle()}
    >
      {count > 0 && (
        <>
          <title>{label}</title>
          <rect className={chart.slot} x={x} y={y - MARGIN.top} width={width} height={height + MARGIN.top} rx={3} />
          {bar(count, chart.total)}
          {bar(passing, chart.passing)}
          {width >= NARROWEST_LABELLED_PX && (
            <text x={x + width / 2} y={topOf(count) - 4} textAnchor="middle">
              {compactCount(count)}
            </text>
          )}
        </>
      )}
    </g>
  );
}

const slotShape = (props: BarShapeProps): ReactNode => <Slot {...props} />;

export const Histogram = memo(function Histogram(): ReactNode {
  const { rows } = useDescription();
  const top = logHeight(Math.max(1, rows));
  const slots = useMemo(() => Array.from({ length: BIN_COUNT }, (_, bin) => ({ bin, top })), [top]);
  const ticks = logTicks(rows);
  return (
    <figure className={chart.chart} data-testid="histogram" aria-label="Rows by score">
      <BarChart {...FILL_FIGURE} data={slots} margin={MARGIN} barCategoryGap={0}>
        <CartesianGrid vertical={false} horizontalValues={ticks} />
        <XAxis
          dataKey="bin"
          scale="band"
          height={18}
          ticks={LABELLED_BINS}
          interval={0}
          tickLine={false}
          tick={binTick}
        />
        <YAxis
          width={AXIS_WIDTH_PX}
          domain={[0, top]}
          ticks={ticks}
          interval={0}
          tickFormatter={logTickLabel}
          axisLine={false}
          tickLine={false}
        />
        <Bar dataKey="top" shape={slotShape} isAnimationActive={false} />
      </BarChart>
    </figure>
  );
});

/** A label stands at the start of its bin, where the threshold's slider has that value. */
function BinTick({ bin, y }: { bin: number; y: number }): ReactNode {
  const plot = usePlotArea();
  return (
    plot && (
      <text x={plot.x + (plot.width * bin) / BIN_COUNT} y={y + 7} textAnchor="middle">
        {binStart(bin)}
      </text>
    )
  );
}

const binTick = ({ payload, y }: XAxisTickContentProps): ReactNode => (
  <BinTick bin={payload.value as number} y={Number(y)} />
);
