import { describeError } from "../../core/fill/wording.ts";
import { formatPercent } from "../../core/wording.ts";
import { report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

interface BacktestOptions extends DataOptions {
  column: string;
  by?: string[];
  orderBy?: string;
}

export async function backtest(files: string[], options: BacktestOptions): Promise<void> {
  const { column, by, orderBy } = options;
  const { engine, request, description } = await openWorkspace(files, options);
  const { methods, isShare, reading, inconclusive, warnings } = await engine.query("backtest", {
    ...request,
    step: {
      op: "fill",
      column,
      method: "auto",
      by,
      orderBy,
    },
  });
  report(
    { column, measure: isShare ? "shareWrong" : "rmse", methods, inconclusive },
    [...description.warnings, ...warnings],
    options.json,
    () =>
      inconclusive
        ? `The back-test cannot tell which method is right: ${inconclusive}.`
        : textTable([
            ["Method", "Typically", "Fills"],
            ...methods.map((each) => [
              each.by.length > 0 ? `${each.method} by ${each.by.join(", ")}` : each.method,
              describeError(each.error, isShare, reading),
              formatPercent(each.coverage),
            ]),
          ]),
  );
}
