import { totalCount } from "../../collections.ts";
import { type Rate, rateOf } from "../../groups/evidence.ts";
import { formatPercent, quoted } from "../../wording.ts";
import { KINDS, OTHER_FORMATS } from "../formats.ts";
import { bothSides, type Facet, type Format, type OldAndNew } from "../types.ts";
import {
  type ColumnFinding,
  type ColumnPair,
  hasMoved,
  isBeyondChance,
  LEAST_SHARE,
  roseOrFell,
  shareChart,
  shiftOf,
} from "./judge.ts";

/** A format has come or gone when it is this many times as common on one side. */
const TIMES_AS_COMMON = 10;
/** A column has a type or a shape when this share of its values do. */
const USUAL = 0.9;
/** With fewer values, a summary's type is a matter of chance. */
const LEAST_TYPED = 20;

interface Shift {
  format: string;
  /** An example of it. */
  label: string;
  rates: OldAndNew<Rate>;
}

const formatsOf = (pair: ColumnPair, facet: Facet): OldAndNew<Format[]> =>
  bothSides(pair, ({ values }) => values?.formats[facet] ?? []);

const gainOf = ({ rates }: Shift): number => rateOf(rates.new) - rateOf(rates.old);

/** Each format of either side, from the one that gained most to the one that lost most. */
function shiftsOf(formats: OldAndNew<Format[]>): Shift[] {
  const examples = new Map(
    [...formats.old, ...formats.new].toSorted((a, b) => a.count - b.count).map((each) => [each.format, each.example]),
  );
  const rateIn = (own: Format[], format: string): Rate => ({
    hits: totalCount(own.filter((each) => each.format === format)),
    rows: totalCount(own),
  });
  return Array.from(examples, ([format, label]) => ({
    format,
    label,
    rates: bothSides(formats, (own) => rateIn(own, format)),
  })).toSorted((a, b) => gainOf(b) - gainOf(a));
}

/** A summary has the name of each column's type, and no values to weigh. */
function namedTypeFinding(pair: ColumnPair): ColumnFinding | undefined {
  const kinds = bothSides(pair, ({ type }) => KINDS[type]);
  if (kinds.old === kinds.new || [pair.old, pair.new].some((side) => side.applicable - side.missing < LEAST_TYPED))
    return;
  return {
    kind: "type",
    message: `${quoted(pair.new.name)} held ${kinds.old} and now holds ${kinds.new}.`,
    size: 1,
    chart: {
      unit: "share",
      bars: [
        { label: kinds.old, old: 1, new: 0 },
        { label: kinds.new, old: 0, new: 1 },
      ],
    },
  };
}

/** It weighs the shares of numbers, dates and text, since one stray cell can change the type that a column is given. */
export function typeFinding(pair: ColumnPair): ColumnFinding | undefined {
  if (!pair.old.values || !pair.new.values) return namedTypeFinding(pair);
  const [name, kinds] = [quoted(pair.new.name), formatsOf(pair, "kind")];
  const shifts = shiftsOf(kinds);
  const moved = shifts.find(
    ({ format, rates }) =>
      format !== KINDS.text && Math.max(rateOf(rates.old), rateOf(rates.new)) >= USUAL && hasMoved(rates, pair.needed),
  );
  if (!moved) return;
  const others = bothSides(moved.rates, (rate) => 1 - rateOf(rate));
  const usual = bothSides(kinds, (own) => own[0]!);
  const odd = (others.new > others.old ? kinds.new : kinds.old).find(({ format }) => format !== moved.format)!;
  return {
    kind: "type",
    message:
      usual.old.format === usual.new.format
        ? `Values in ${name} that are not ${moved.format}, such as ${quoted(odd.example)}, ${roseOrFell(others)} from ${formatPercent(others.old)} to ${formatPercent(others.new)}.`
        : `${name} held ${usual.old.format}, such as ${quoted(usual.old.example)}, and now holds ${usual.new.format}, such as ${quoted(usual.new.example)}.`,
    size: shiftOf(moved.rates),
    chart: shareChart(shifts.map(({ format, rates }) => ({ label: format, rates }))),
  };
}

/** What each facet is called, and the least share of the values that matters. Free text varies more than dates do. */
const FACETS: [facet: Facet, title: string, least: number][] = [
  ["dateLayout", "date format", LEAST_SHARE],
  ["dateOrder", "order of day and month", LEAST_SHARE],
  ["decimalMark", "decimal mark", LEAST_SHARE],
  ["unit", "unit", LEAST_SHARE],
  ["thousandsMark", "thousands mark", 0.05],
  ["zeros", "padding with zeros", 0.02],
  ["fraction", "rounding", 0.3],
  ["letterCase", "letter case", 0.1],
  ["shape", "pattern", 0.05],
];

/** Codes of one width lose their leading zeros as they count up, which changes no format. */
function paddingOf(formats: OldAndNew<Format[]>): OldAndNew<Format[]> {
  const widths = new Set([...formats.old, ...formats.new].map(({ format }) => Number.parseInt(format)));
  return bothSides(formats, (own) =>
    widths.size < 2 ? [] : own.map((each) => ({ ...each, format: String(each.format.endsWith("padded")) })),
  );
}

function facetFinding(pair: ColumnPair, [facet, title, least]: (typeof FACETS)[number]): ColumnFinding | undefined {
  const formats = facet === "zeros" ? paddingOf(formatsOf(pair, facet)) : formatsOf(pair, facet);
  const hasUsual = (own: Format[]): boolean => own.length > 0 && own[0]!.count >= USUAL * totalCount(own);
  if (facet === "shape" && !hasUsual(formats.old) && !hasUsual(formats.new)) return;
  const shifts = shiftsOf(formats).filter(({ format }) => format !== OTHER_FORMATS);
  const changed = shifts.filter(({ rates }) => {
    const { old, new: next } = bothSides(rates, rateOf);
    const hasComeOrGone = Math.max(old, next) >= TIMES_AS_COMMON * Math.min(old, next);
    return hasComeOrGone && shiftOf(rates) >= least && isBeyondChance(rates, pair.needed);
  });
  if (changed.length === 0) return;
  const [gained, lost] = [shifts[0]!, shifts.at(-1)!];
  const shown = gainOf(changed[0]!) > 0 ? changed[0]! : changed.at(-1)!;
  const [name, shares] = [quoted(pair.new.name), bothSides(shown.rates, rateOf)];
  const size = Math.max(...changed.map(({ rates }) => shiftOf(rates)));
  return {
    kind: "format",
    message:
      size >= USUAL
        ? `The ${title} of ${name} changed, from values like ${quoted(lost.label)} to values like ${quoted(gained.label)}.`
        : `The ${title} of ${name} changed: values like ${quoted(shown.label)} ${roseOrFell(shares)} from ${formatPercent(shares.old)} to ${formatPercent(shares.new)}.`,
    size,
    chart: shareChart([...new Set([lost, gained, ...changed])]),
  };
}

/** The facets of text. In a column of categories, the findings on its values cover them. */
export const TEXT_FACETS: readonly Facet[] = ["letterCase", "shape"];

/** The first facet that has changed, of those that no other finding explains. */
export function formatFinding(pair: ColumnPair, explained: readonly Facet[] = []): ColumnFinding | undefined {
  const isMostlyText = formatsOf(pair, "kind").new[0]?.format === KINDS.text;
  return FACETS.filter(([facet]) => TEXT_FACETS.includes(facet) === isMostlyText && !explained.includes(facet))
    .map((facet) => facetFinding(pair, facet))
    .find(Boolean);
}
