import { folded } from "../../core/filter/fold.ts";
import { quoted } from "../../core/wording.ts";
import { literal, refusal } from "../sql.ts";

/** No later character has a case or an accent. */
const LAST_FOLDED = 0x2fa1d;
const MOST_EXPANSIONS = 40;

let foldings: [from: string, to: string][] | undefined;

const allFoldings = (): [from: string, to: string][] =>
  (foldings ??= Array.from({ length: LAST_FOLDED + 1 }, (_, code) => String.fromCodePoint(code))
    .filter((from) => folded(from) !== from)
    .map((from) => [from, folded(from)]));

/** Ignores case and accents, as `folded` does. Spark cannot take letters apart, so it gets those that matter as a list. */
export function containsSql(text: string, given: string): string {
  const sought = folded(given);
  const relevant = allFoldings().filter(([, to]) => [...to].some((letter) => sought.includes(letter)));
  const [single, expanding] = [true, false].map((isOne) =>
    relevant.filter(([, to]) => ([...to].length === 1) === isOne),
  );
  if (expanding!.length > MOST_EXPANSIONS)
    throw refusal(`"contains": ${quoted(given)}`, 'It cannot take these letters apart. Use "matches".');
  const expanded = expanding!.reduce(
    (inner, [from, to]) => `replace(${inner}, ${literal(from)}, ${literal(to)})`,
    `regexp_replace(${text}, ${literal(String.raw`\p{Mn}`)}, '')`,
  );
  const [from, to] = [0, 1].map((side) => literal(single!.map((pair) => pair[side]).join("")));
  return `contains(translate(${expanded}, ${from}, ${to}), ${literal(sought)})`;
}
