import { badStep, bindStep, type PlacedFill } from "../../core/fill/bind-step.ts";
import { LEARNED_METHODS, type LearnedMethod } from "../../core/fill/registry.ts";
import { misfitsWarning, unfilledWarning, whyNoNumbers, whyUnfilled } from "../../core/fill/warnings.ts";
import { writerFor } from "../../core/fill/written-as.ts";
import { isOrdered, UNBOUNDED, valueOf, type ValueReading } from "../../core/values/reading.ts";
import { isGap, isMissingSql, isPresent, letterOf } from "../cells.ts";
import { demand, literal, literals, trimmed } from "../sql.ts";
import type { StepChain, SteppedColumn, StepView } from "../steps/chain.ts";
import { allOf } from "../steps/edits.ts";
import { type Deciding, refusedStep } from "../steps/step.ts";
import { survey } from "../steps/survey.ts";
import { valueSql } from "../values/reading.ts";
import type { SparkFill } from "./method.ts";
import { perGroup, type Summary } from "./per-group.ts";
import { sqlWriterFor } from "./written-as.ts";

/** How a column is read and written. */
interface Spelling {
  reading: ValueReading;
  /** Some of its numbers or dates. */
  examples: readonly string[];
  /** It is known to have both values and gaps. */
  hasWork: boolean;
}

const needsNumbers = ({ method }: PlacedFill): boolean => LEARNED_METHODS[method as LearnedMethod].needs === "numbers";

async function spellingOf(
  chain: StepChain,
  column: SteppedColumn,
  step: PlacedFill,
  view: StepView,
  deciding: Deciding,
): Promise<Spelling> {
  const reading = await chain.rules.readingOf(column);
  const isUnseen = "unseen" in reading;
  if (!needsNumbers(step) && (isUnseen || reading.type !== "date")) return { reading, examples: [], hasWork: false };
  const sampled = isUnseen
    ? undefined
    : await chain.rules.request.sampleFill?.({ column: column.name, steps: view.position });
  if (sampled && (sampled.known > 0 || deciding.isForLater || !needsNumbers(step)))
    return { reading, examples: sampled.examples, hasWork: sampled.known > 0 && sampled.gaps > 0 };
  if (deciding.isForLater)
    throw refusedStep(
      view,
      "Printed SQL takes the column's digits from a sample. Print it for a file on this machine.",
    );
  const { texts, reading: found } = await survey(chain, column, {}, view, deciding);
  return { reading: found, examples: texts.filter((text) => Number.isFinite(valueOf(text, found))), hasWork: false };
}

/** As `codeReader` tells texts apart. */
const codeOf = ({ text }: SteppedColumn): string => trimmed(text);
const isValid = (column: SteppedColumn): string => isPresent(letterOf(column));

const byGroup =
  (summary: Summary): SparkFill =>
  async (chain, step, view, _, deciding) => {
    const bound = bindStep(chain.table, step);
    const [column, by] = [chain.columns[bound.target]!, bound.by.map((at) => chain.columns[at]!)];
    const { reading, examples, hasWork } = await spellingOf(chain, column, step, view, deciding);
    const hasNumbers = isOrdered(reading.type) && writerFor(examples, reading) !== undefined;
    const write = needsNumbers(step) && hasNumbers ? sqlWriterFor(examples, reading) : undefined;
    if (needsNumbers(step) && hasNumbers && !write)
      throw refusedStep(view, "It writes new dates only in ISO spelling. Convert the column first.");

    // Keys take earlier fills in, but a filled value is never learned from.
    const isObserved = allOf(chain.kept, isValid(column), column.isFilled && `NOT ${column.isFilled}`);
    const isWanted = allOf(chain.kept, isGap(column.state));
    const cell = trimmed(column.text);
    const number = `if(${cell} IN (${literals([...UNBOUNDED.keys()])}), NULL, ${valueSql(cell, reading)})`;
    const learned = write ? number : hasNumbers ? `if(${number} IS NULL, NULL, ${codeOf(column)})` : codeOf(column);
    const value = `if(${isObserved}, ${learned}, NULL)`;
    const keys = by.map((key) => ({ key: `if(${isValid(key)}, ${codeOf(key)}, NULL)`, text: key.text }));

    let text: string;
    if (needsNumbers(step) && !write) {
      // As locally, that is a fault only where there is something to fill, and something to fill it from.
      const fault = badStep(step, whyNoNumbers(reading.type));
      if (hasWork) throw fault;
      const any = perGroup(chain, view, {
        keys: [],
        isWanted,
        value,
        summary: { of: (known, over) => `max(${known})${over}` },
      });
      text = `if(${demand(`NOT (${isWanted} AND ${any} IS NOT NULL)`, literal(fault.message))}, NULL, '')`;
    } else {
      const found = perGroup(chain, view, { keys, isWanted, value, summary });
      text = `if(${isWanted} AND ${found} IS NOT NULL, ${(write ?? trimmed)(found)}, NULL)`;
    }
    const { guess, is_known } = chain.define(view, {
      guess: text,
      is_known: hasNumbers ? `if(${isObserved}, ${number} IS NOT NULL, false)` : isObserved,
    });
    // A number that comes out as a marker fills nothing.
    const { fills } = chain.define(view, { fills: `NOT ${isMissingSql({ ...column, text: guess })}` });

    chain.countedWarnings.push({
      when: `${isWanted} AND NOT ${fills}`,
      detail: `string(bool_or(${is_known}))`,
      warn: (cells, hasKnown) =>
        cells > 0 ? unfilledWarning(step, cells, whyUnfilled(step, { groups: by[0] }, hasKnown === "true")) : undefined,
    });
    if (hasNumbers)
      chain.countedWarnings.push({
        when: `${isObserved} AND NOT ${is_known}`,
        detail: `string(bool_or(${isWanted}))`,
        warn: (cells, hasGaps) => (cells > 0 && hasGaps === "true" ? misfitsWarning(step, cells) : undefined),
      });
    // A lookup is no surer than its key.
    const isGuess = step.method === "lookup" ? by.flatMap(({ isGuessed }) => isGuessed ?? []).join(" OR ") : "true";
    chain.fill(view, column, fills, guess, isGuess || undefined);
  };

export const mean = byGroup({
  of: (value, over) => `try_divide(sum(${value})${over}, count(${value})${over})`,
  isOrdered: true,
});

export const median = byGroup({ of: (value, over) => `percentile(${value}, 0.5)${over}` });

/** Of equally common values, the one that comes first. */
export const mode = byGroup({
  of: (value, over, { votes, first }) => `min_by(${value}, struct(-${votes}, ${first}))${over}`,
  isTallied: true,
});

export const lookup = byGroup({
  of: (value, over) => `if(min(${value})${over} = max(${value})${over}, min(${value})${over}, NULL)`,
  // Spark finds distinct values by hashing, where it would sort every row for the least text of each key.
  isTallied: true,
});
