import { memo, type ReactNode } from "react";
import { Bar, BarChart, XAxis, YAxis } from "recharts";
import { formatCount, shortened } from "../../../core/wording.ts";
import type { FillDistribution } from "../../../engine/analysis/fill-reports.ts";
import { FILL_FIGURE } from "../../ui/chart-props.ts";
import { classes } from "../../ui/classes.ts";
import chart from "../../ui/chart.module.css";
import styles from "./fill.module.css";

const MARGIN = { top: 2, right: 4, bottom: 0, left: 4 };

/** The column before the fill in grey, and what the fill adds on top. */
export const FillDistributionChart = memo(function FillDistributionChart({
  distribution,
}: {
  distribution: FillDistribution;
}): ReactNode {
  if (distribution.length === 0) return null;
  const text = distribution
    .map(
      ({ label, observed, filled }) =>
        `${label}: ${formatCount(observed)} before, ${formatCount(observed + filled)} after`,
    )
    .join("; ");
  return (
    <div className={styles.fillDistribution}>
      <div className={chart.chart} role="img" aria-label={`Distribution. ${text}`}>
        <BarChart {...FILL_FIGURE} data={distribution} margin={MARGIN} barCategoryGap={1} maxBarSize={56}>
          <XAxis
            dataKey="label"
            height={18}
            tickLine={false}
            minTickGap={14}
            tickFormatter={(label: string) => shortened(label, 12)}
          />
          <YAxis hide domain={[0, "dataMax"]} />
          <Bar dataKey="observed" stackId="cells" fill="var(--total)" isAnimationActive={false} />
          <Bar dataKey="filled" stackId="cells" fill="var(--filled)" isAnimationActive={false} />
        </BarChart>
      </div>
      <ul className={classes(chart.legend, "muted hint")} aria-hidden>
        <li className={styles.filledKey}>filled</li>
        <li>observed</li>
      </ul>
    </div>
  );
});
