import { ROW_ORDER } from "../cells.ts";
import { cachedView, listOf } from "../sql.ts";
import type { StepChain, StepView } from "../steps/chain.ts";
import { allOf } from "../steps/edits.ts";
import { sameKey } from "../steps/groups.ts";

/** What a group's values give to its gaps. */
export interface Summary {
  /** `over` follows each aggregate function: it is empty, or makes that a window function. */
  of(value: string, over: string, tally: { votes: string; first: string }): string;
  /** It reads how often each value occurs in the group, and where first. */
  isTallied?: true;
  /** It takes the values in file order, as a sum must for its last bit. */
  isOrdered?: true;
}

export interface Learning {
  /** Each `key` is NULL in a row that has no group. `text` is the cell that it is made from. */
  keys: readonly { key: string; text: string }[];
  /** The rows that need their group's summary. */
  isWanted: string;
  /** NULL in a row that is not learned from. */
  value: string;
  summary: Summary;
}

/** A join reads the steps before it again. Past this many readings, a plan would double with each fill. */
const MOST_SCANS = 4;

function byJoin(
  chain: StepChain,
  { position }: StepView,
  { keys, isWanted, value, summary }: Learning,
  from: string,
): string {
  const found = `found_${position + 1}`;
  const ids = keys.map((_, at) => `${found}_key_${at + 1}`);
  const groupBy = (...more: string[]): string =>
    ids.length + more.length > 0 ? `\nGROUP BY ${[...ids, ...more].join(", ")}` : "";
  const result = `${summary.of("known", "", { votes: "votes", first: "first_row" })} AS ${found}_value`;
  // A job that never mentions the order of the rows need not keep it.
  const readsOrder = summary.isOrdered || result.includes("first_row");
  const first = readsOrder ? `, min(${ROW_ORDER}) AS first_row` : "";
  const selected = [
    ...keys.map(({ key }, at) => `${key} AS ${ids[at]}`),
    `${value} AS known`,
    ...(readsOrder ? [ROW_ORDER] : []),
  ];
  let known = `(SELECT\n${listOf(selected)}\nFROM ${from})\nWHERE known IS NOT NULL`;
  if (summary.isOrdered)
    known = `(SELECT * FROM ${known}\nDISTRIBUTE BY ${ROW_ORDER}.file, ${ROW_ORDER}.part SORT BY ${ROW_ORDER})`;
  if (summary.isTallied)
    known = `(SELECT ${[...ids, "known"].join(", ")}, count(*) AS votes${first} FROM ${known}${groupBy("known")})`;
  // Once it knows the size, Spark sends a small table to the rows instead of shuffling them.
  chain.statements.push(...cachedView(found, `SELECT ${[...ids, result].join(", ")}\nFROM ${known}${groupBy()}`));
  // Only a gap needs its key trimmed. The other rows keep their text, since NULL would send them all to one task.
  const on = keys.map(({ key, text }, at) => `if(${isWanted}, ${key}, ${text}) = ${ids[at]}`).join(" AND ");
  chain.from += on ? `\nLEFT JOIN ${found} ON ${on}` : `\nCROSS JOIN ${found}`;
  return `${found}_value`;
}

function byWindow(chain: StepChain, step: StepView, { value, summary, ...learning }: Learning): string {
  const keys = learning.keys.map(({ key }) => key);
  const { known } = chain.define(step, { known: value });
  const hasKey = allOf(...keys.map((key) => `${key} IS NOT NULL`));
  const group = sameKey(chain, step, hasKey, `array(${["''", ...keys].join(", ")})`);
  const tally = summary.isTallied
    ? chain.define(step, {
        votes: `count(${known}) OVER (${group}, ${known})`,
        first: `min(${ROW_ORDER}) OVER (${group}, ${known})`,
      })
    : { votes: "", first: "" };
  const order = summary.isOrdered
    ? ` ORDER BY ${ROW_ORDER} ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING`
    : "";
  return chain.define(step, { found: summary.of(known, ` OVER (${group}${order})`, tally) }).found;
}

/**
 * Gives each row the summary of its group, or NULL. A join spreads the work however large a group is, and starts from the
 * earliest view that has all it reads, so fills of different columns do not read one another. A window is the last resort.
 */
export function perGroup(chain: StepChain, step: StepView, learning: Learning): string {
  const read = new Set([...learning.keys.map(({ key }) => key), learning.value].join(" ").match(/\w+/g));
  const definesRead = (statement: string): boolean =>
    [...statement.matchAll(/ AS ([a-z]\w*\d\w*)/g)].some(([, id]) => read.has(id!));
  const start = { from: chain.from, scans: chain.scans, statements: chain.statements.length };
  const earliest = chain.joinStarts.find(({ statements }) => !chain.statements.slice(statements).some(definesRead));
  const { from, scans } = earliest ?? start;
  if (scans > MOST_SCANS) return byWindow(chain, step, learning);
  chain.joinStarts.push(start);
  chain.scans += scans;
  return byJoin(chain, step, learning, from);
}
