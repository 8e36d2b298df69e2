import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Metric, metricLines, type Metrics } from "../../core/scorecard/metrics.ts";
import { formatPercent } from "../../core/wording.ts";
import { classes } from "../ui/classes.ts";
import styles from "./scorecard.module.css";

export function Share({ value }: { value: number | null }): ReactNode {
  return value === null ? (
    <span className={classes("muted", styles.notJudged)}>Not scored</span>
  ) : (
    <span className="digits">{formatPercent(value)}</span>
  );
}

interface Props {
  metrics: Metrics;
  shown: Metric;
  onShow(metric: Metric): void;
}

export function MetricList({ metrics, shown, onShow }: Props): ReactNode {
  return (
    <div className={classes("pane", styles.metricList)}>
      <p className={styles.overall}>
        <span className="muted" title="The metrics of a published study of open data. Weights play no part.">
          Overall <small>by the study’s metrics</small>
        </span>
        <output className="digits" aria-label="Overall">
          {formatPercent(metrics.overall)}
        </output>
      </p>
      {metricLines(metrics).map(({ metric, label, value, parts }) => (
        <button key={metric} type="button" aria-pressed={metric === shown} onClick={() => onShow(metric)}>
          <strong>
            {label} <Share value={value} />
          </strong>
          {parts.map((part) => (
            <span key={part.label} className={classes(styles.part, "muted")}>
              {part.label} <Share value={part.value} />
            </span>
          ))}
          <ChevronRight size={14} aria-hidden />
        </button>
      ))}
    </div>
  );
}
