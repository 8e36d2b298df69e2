import type { ReactNode } from "react";
import { type Fill, FILL_METHODS } from "../../../core/fill/registry.ts";
import { describeError } from "../../../core/fill/wording.ts";
import type { Step } from "../../../core/steps/registry.ts";
import { formatPercent } from "../../../core/wording.ts";
import { useQuery } from "../../../state/query/use-query.ts";
import { classes } from "../../ui/classes.ts";
import { Waiting } from "../../ui/Waiting.tsx";
import { stepOf } from "./fill-draft.ts";
import { describeMethod, keysOf } from "./methods.tsx";
import barList from "../../ui/bar-list.module.css";
import styles from "./fill.module.css";

interface Props {
  draft: Fill;
  /** The steps that run before the fill. */
  before: Step[];
  onChoose(change: Partial<Fill>): void;
}

/** Every method that fits, by its error on known cells that were hidden from it. A click chooses one. */
export function BacktestList({ draft, before, onChoose }: Props): ReactNode {
  // The test is the same for every method, except that one which follows the file's order is tried only when chosen.
  const followsOrder = FILL_METHODS[draft.method].options.includes("orderBy");
  const step = { ...stepOf({ ...draft, method: "auto" })!, ...(followsOrder && { method: draft.method }) };
  const { data: result, error } = useQuery("backtest", { step, steps: before }, { showsError: true });
  if (error) return <p className="muted hint">{error}</p>;
  if (!result) return <Waiting />;
  const { methods, isShare, reading, inconclusive } = result;
  if (inconclusive)
    return (
      <p>
        <strong>A back-test cannot tell which method is right</strong>: {inconclusive}. If you know what belongs in the
        gaps, fill them with a constant.
      </p>
    );
  const errorText = (size: number): string => describeError(size, isShare, reading);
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
