import type { ReactNode } from "react";
import { describeError } from "../../core/fill/wording.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { formatPercent } from "../../core/wording.ts";
import { useBacktest } from "../../state/filling.ts";
import { classes } from "../ui/classes.ts";
import { Waiting } from "../ui/Waiting.tsx";
import { stepOf } from "./fill-draft.ts";
import { describeMethod, keysOf } from "./method-labels.ts";
import barList from "../ui/bar-list.module.css";
import styles from "./fix.module.css";

interface Props {
  draft: Fill;
  position: number;
  onChoose(change: Partial<Fill>): void;
}

/** Every method that fits, by its error on known cells that were hidden from it. A click chooses one. */
export function BacktestList({ draft, position, onChoose }: Props): ReactNode {
  const tested = { ...stepOf({ ...draft, method: "auto" })!, method: draft.method };
  const result = useBacktest(tested, position);
  if (!result) return <Waiting />;
  if ("fault" in result) return <p className="muted hint">{result.fault}</p>;
  const { methods, isShare, reading } = result;
  const errorText = (error: number): string => describeError(error, isShare, reading);
  const chosen =
    methods.find(
      ({ method, by }) =>
        method === draft.method && (by.length === 0 ? !stepOf(draft)?.by : by.join() === keysOf(draft).join()),
    ) ?? (draft.method === "auto" ? methods[0] : undefined);
  const plain = methods.find(({ method, by }) => method === (isShare ? "mode" : "median") && by.length === 0)!;
  const lookup = methods.find(({ method, by }) => method === "lookup" && by.join() !== keysOf(draft).join());
  const worst = methods.at(-1)!.error;
  return (
    <>
      {chosen && (
        <p>
          <strong>Typically {errorText(chosen.error)}</strong>
          {chosen !== plain && `; the ${isShare ? "most common value" : "median"} is ${errorText(plain.error)}`}.
        </p>
      )}
      {lookup && (
        <p>
          {lookup.by[0]} determines {draft.column}.{" "}
          <button type="button" className="link" onClick={() => onChoose({ method: "lookup", by: lookup.by })}>
            Look it up by {lookup.by[0]}
          </button>
        </p>
      )}
      <h3>Back-test error, from hiding known values and filling them</h3>
      <ol className={classes(barList.barList, styles.backtest)} aria-label="Back-test">
        {methods.map((trial) => (
          <li key={describeMethod(trial)}>
            <button
              type="button"
              aria-pressed={trial === chosen}
              onClick={() => onChoose({ method: trial.method, by: trial.by })}
            >
              <span className="clipped">
                {describeMethod(trial)}{" "}
                {trial.coverage < 0.995 && <span className="muted hint">fills {formatPercent(trial.coverage)}</span>}
              </span>
              <span className={barList.bar} aria-hidden>
                {trial.error > 0 && <span style={{ width: `${(100 * trial.error) / worst}%` }} />}
              </span>
              <span className={classes(barList.figure, "digits")}>{errorText(trial.error)}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
