import { constantText } from "../../core/fill/constant.ts";
import { constantWarnings } from "../../core/fill/warnings.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import { ABSENT } from "../../core/summary/cells.ts";
import { isGap, NO_TEXT } from "../cells.ts";
import { literal } from "../sql.ts";
import type { SparkFill } from "./method.ts";

export const constant: SparkFill = (chain, step, view, found) => {
  const text = constantText(step, found?.decimal ?? chain.decimal);
  const closesGaps = !isMissing(text, found?.markers ?? []);
  chain.warnings.push(...constantWarnings(step, closesGaps ? null : text, found ? [] : chain.names));
  const column = found ?? chain.addColumn(step.column);
  if (text === null) chain.fill(view, column, `${column.state} = '${ABSENT}'`, NO_TEXT);
  else chain.fill(view, column, isGap(column.state), literal(text));
};
