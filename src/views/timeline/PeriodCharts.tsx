import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Bar, BarChart, type BarShapeProps, CartesianGrid, XAxis, YAxis } from "recharts";
import type { JudgedPeriod } from "../../core/audit/types.ts";
import { describeVerdict } from "../../core/audit/wording.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { formatPercent } from "../../core/wording.ts";
import { useDescription } from "../../state/hooks.ts";
import { focusOn } from "../../state/focus.ts";
import { periodsFocus, useTotals } from "../../state/query/timeline.ts";
import { FILL_FIGURE } from "../ui/chart-props.ts";
import { ColumnOptions } from "../ui/ColumnSelect.tsx";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { BarCursor } from "./BarCursor.tsx";
import { type Measure, MEASURES, type TimeBar, timeBars } from "./bars.ts";
import chart from "../ui/chart.module.css";
import styles from "./timeline.module.css";

const MARGIN = { top: 6, right: 16, bottom: 0, left: 0 };
const AXIS = { width: 44, axisLine: false, tickLine: false };
const FEWEST_SHOWN = 14;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function PeriodMark({
  shape: { x, y, width, height, background },
  bar,
  title,
  isAtCursor,
  onClick,
}: {
  shape: BarShapeProps;
  bar: TimeBar;
  title: string;
  isAtCursor: boolean;
  onClick(): void;
}): ReactNode {
  const { status, rows, accepted } = bar.shown;
  const inset = width > 5 ? 1 : 0.25;
  const floor = (background?.y ?? y) + (background?.height ?? height);
  return (
    <g
      className={classes(styles.period, isAtCursor && styles.atCursor)}
      data-status={accepted === undefined ? status : "accepted"}
      onClick={onClick}
    >
      <title>{title}</title>
      <rect className={styles.slot} x={x} y={background?.y ?? y} width={width} height={background?.height ?? height} />
      {rows === 0 ? (
        <circle cx={x + width / 2} cy={floor - 4} r={2.5} />
      ) : (
        <rect
          x={x + inset}
          y={Math.min(y, y + height)}
          width={Math.max(1, width - 2 * inset)}
          height={Math.max(1.5, Math.abs(height))}
        />
      )}
    </g>
  );
}

/** Rows per period against the expected band, and under it the mean score or a column's figure. */
export function PeriodCharts({
  settings,
  periods,
}: {
  settings: AuditSettings;
  periods: readonly JudgedPeriod[];
}): ReactNode {
  const { columns, countedUnder } = useDescription();
  const [[from, to], setWindow] = useState([0, periods.length]);
  const [column, setColumn] = useState<number>();
  const [wanted, setMeasure] = useState<Measure>("mean");
  const [cursor, setCursor] = useState<number>();
  const chosen = column === undefined ? undefined : columns[column];
  const measure = chosen && isNumberType(chosen.type) ? wanted : "count";
  const totals = useTotals(settings, chosen && column);
  const bars = useMemo(
    () => timeBars(periods, from!, to!, totals && { totals, measure }),
    [periods, from, to, totals, measure],
  );

  const [centre, span] = [(from! + to!) / 2, to! - from!];
  const look = (at: number, length: number): void => {
    const size = Math.min(periods.length, Math.max(FEWEST_SHOWN, Math.round(length)));
    const start = Math.max(0, Math.min(Math.round(at - size / 2), periods.length - size));
    setWindow([start, start + size]);
    setCursor(undefined);
  };
  const figureText = ({ figure }: TimeBar): string =>
    totals ? `${measure} ${figure?.toLocaleString("en") ?? "–"}` : `score ${formatPercent(figure)}`;
  const choose = ({ first, end, shown }: TimeBar): void =>
    end - first > 1
      ? look((first + end) / 2, Math.min(span / 4, 20 * (end - first)))
      : focusOn(periodsFocus(settings, [shown]), `Period ${shown.period}`);
  const mark = (shape: BarShapeProps, isFigure: boolean): ReactNode => {
    const bar = shape.payload as TimeBar;
    const { first, end, shown } = bar;
    const text = isFigure ? figureText(bar) : describeVerdict(shown, settings);
    return (
      <PeriodMark
        shape={shape}
        bar={bar}
        title={`${shown.period}: ${text}${end - first > 1 ? ". Click to zoom in" : ""}`}
        isAtCursor={cursor !== undefined && bars[cursor]?.first === first}
        onClick={() => choose(bar)}
      />
    );
  };
  const texts = bars.map(
    (bar) => `${bar.shown.period}: ${bar.shown.status}, ${describeVerdict(bar.shown, settings)}; ${figureText(bar)}`,
  );
  const reading = cursor === undefined ? undefined : texts[cursor];
  const hasAccepted = bars.some(({ shown }) => shown.accepted !== undefined);
  const stride = bars[0]!.end - bars[0]!.first;
  // A noisy feed's band is many times its counts, and would flatten the bars.
  const tallest = Math.max(5, ...bars.map(({ rows, shown }) => Math.max(rows, shown.expected ?? 0)));
  const ceiling = 2 * Number(tallest.toPrecision(1));
  const isBandCut = bars.some(({ shown }) => (shown.high ?? 0) > ceiling);

  return (
    <div className={classes("pane", styles.periodCharts)}>
      <div className="inline">
        <p
          className={reading ? "hint digits clipped spacer" : "visually-hidden"}
          aria-live="polite"
          data-testid="bar-reading"
        >
          {reading}
        </p>
        <ul
          className={
            reading ? "visually-hidden" : classes(chart.legend, styles.periodLegend, "muted hint clipped spacer")
          }
          aria-hidden
        >
          {["pass", "fail", ...(hasAccepted ? ["accepted"] : []), "pending", "empty", "expected"].map((kind) => (
            <li key={kind} data-kind={kind}>
              {kind}
            </li>
          ))}
          {stride > 1 && <li className={styles.plainItem}>worst of each {stride}</li>}
        </ul>
        <span className={styles.zoomButtons}>
          <IconButton
            icon={ChevronLeft}
            label="Earlier"
            small
            disabled={from === 0}
            onClick={() => look(centre - span / 2, span)}
          />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            small
            disabled={span === periods.length}
            onClick={() => look(centre, 3 * span)}
          />
          <IconButton
            icon={ZoomIn}
            label="Zoom in"
            small
            disabled={span <= FEWEST_SHOWN}
            onClick={() => look(centre, span / 3)}
          />
          <IconButton
            icon={ChevronRight}
            label="Later"
            small
            disabled={to === periods.length}
            onClick={() => look(centre + span / 2, span)}
          />
        </span>
      </div>
      <BarCursor
        label={`Rows per period, ${bars[0]!.label} to ${periods[to! - 1]!.period}`}
        texts={texts}
        cursor={reading ? cursor : undefined}
        onMove={setCursor}
        onChoose={(at) => choose(bars[at]!)}
      >
        <BarChart {...FILL_FIGURE} data={bars} margin={MARGIN} barCategoryGap={0}>
          <CartesianGrid vertical={false} />
          <XAxis
            dataKey="label"
            height={18}
            tickLine={false}
            minTickGap={28}
            interval="preserveStartEnd"
            tickFormatter={(label: string) => label.slice(0, 16).replace("T", " ")}
          />
          <YAxis
            {...AXIS}
            {...(isBandCut && { domain: [0, ceiling], allowDataOverflow: true })}
            allowDecimals={false}
            tickFormatter={COMPACT.format}
          />
          {/* On an axis of its own, the band lies behind the bars and not beside them. */}
          <XAxis xAxisId="band" dataKey="label" hide />
          <Bar xAxisId="band" dataKey="band" className={styles.band} isAnimationActive={false} />
          <Bar
            dataKey="rows"
            isAnimationActive={false}
            minPointSize={1}
            shape={(shape: BarShapeProps) => mark(shape, false)}
          />
        </BarChart>
      </BarCursor>
      <div className="inline">
        <select
          className="field small"
          aria-label="Metric per period"
          disabled={countedUnder !== undefined}
          title={countedUnder && "A column's statistics need the rows"}
          value={chosen ? column : -1}
          onChange={({ target }) => setColumn(target.value === "-1" ? undefined : Number(target.value))}
        >
          <option value={-1}>Mean score</option>
          <ColumnOptions />
        </select>
        {chosen && (
          <select
            className="field small"
            aria-label="Measure"
            value={measure}
            onChange={({ target }) => setMeasure(target.value as Measure)}
          >
            {(isNumberType(chosen.type) ? MEASURES : ["count"]).map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        )}
        {chosen && measure === "mean" && (
          <span className="muted hint clipped">A mean can hide missing rows. Check the count too.</span>
        )}
      </div>
      <div
        className={classes(chart.chart, styles.figureChart)}
        data-testid="figure-chart"
        role="img"
        aria-label={`${chosen ? `The ${measure} of ${chosen.name}` : "Mean score"} per period. The list of bars has the values.`}
      >
        <BarChart {...FILL_FIGURE} data={bars} margin={{ ...MARGIN, bottom: 6 }} barCategoryGap={0}>
          <XAxis dataKey="label" hide />
          <YAxis {...AXIS} tickCount={2} domain={totals ? undefined : [0, 1]} tickFormatter={COMPACT.format} />
          <Bar
            dataKey="figure"
            isAnimationActive={false}
            minPointSize={1}
            shape={(shape: BarShapeProps) => mark(shape, true)}
          />
        </BarChart>
      </div>
    </div>
  );
}
