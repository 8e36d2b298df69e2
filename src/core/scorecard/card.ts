import { addTo, sumBy } from "../collections.ts";
import type { Warning } from "../errors.ts";
import type { Metadata } from "../metadata/types.ts";
import { looseName } from "../names.ts";
import { listed } from "../wording.ts";
import { type Evidence, type Metrics, metricsOf } from "./metrics.ts";
import type { Standard } from "./standards.ts";

const MOST_DIFFERING = 40;

export interface ColumnCard {
  name: string;
  /** The portal's other name for it. */
  alias?: string | undefined;
  missing: number;
  notApplicable: number;
  completeness: number | null;
  /** Expected, and not in the file. */
  vanished: boolean;
  standard: Standard | null;
  /** What its values must be, such as "at least 0". */
  rules: string[];
  /** Present cells that violate any of those rules. Null when the column is not judged. */
  breaches: number | null;
  fault?: string | undefined;
}

/** One data set's metrics with their evidence. It holds no cell value. */
export interface Card extends Metrics, Evidence {
  name: string;
  metadata: Omit<Metadata, "fileNames" | "columns" | "schemas"> | null;
  columns: ColumnCard[];
  warnings: Warning[];
}

export interface DifferingColumn {
  name: string;
  /** Places among the data sets. */
  in: number[];
  notIn: number[];
}

export interface Scorecard<T extends Card = Card> extends Metrics {
  datasets: T[];
  differingColumns: DifferingColumn[];
}

/** Columns that some data sets have and others lack. A field name and its display name are one column. */
function differingColumns(cards: readonly Card[]): DifferingColumn[] {
  const byName = new Map<string, { name: string; holders: Set<number> }>();
  cards.forEach(({ columns }, at) => {
    for (const { name, alias = name, vanished } of columns) {
      if (vanished) continue;
      const keys = [looseName(name), looseName(alias)];
      const known = keys.map((key) => byName.get(key)).find(Boolean) ?? { name, holders: new Set<number>() };
      known.holders.add(at);
      for (const key of keys) if (!byName.has(key)) byName.set(key, known);
    }
  });
  return [...new Set(byName.values())]
    .filter(({ holders }) => holders.size < cards.length)
    .map(({ name, holders }) => ({
      name,
      in: [...holders],
      notIn: [...cards.keys()].filter((at) => !holders.has(at)),
    }));
}

export const scorecardOf = <T extends Card>(datasets: T[]): Scorecard<T> => ({
  ...metricsOf(datasets),
  datasets,
  differingColumns: differingColumns(datasets),
});

/** Titles, with the file's name where two are the same. */
export function namesOf(cards: readonly Card[]): string[] {
  const titles = cards.map(({ metadata, name }) => metadata?.title ?? name);
  const isShared = (title: string): boolean => titles.indexOf(title) !== titles.lastIndexOf(title);
  return titles.map((title, at) =>
    isShared(title) && title !== cards[at]!.name ? `${title} (${cards[at]!.name})` : title,
  );
}

/** The differing columns, gathered under headings such as "Only in Contracts 2024". */
export function describeDifferences({ datasets, differingColumns }: Scorecard): [heading: string, columns: string][] {
  const names = namesOf(datasets);
  const all = sumBy(datasets, ({ columns }) => columns.filter(({ vanished }) => !vanished).length);
  if (all > 0 && differingColumns.length === all) return [["All of them", "no two data sets share a column"]];
  const byHolders = new Map<string, string[]>();
  for (const { name, in: holders, notIn } of differingColumns) {
    const [words, places] = holders.length <= notIn.length ? ["Only in", holders] : ["Not in", notIn];
    const heading = `${words} ${listed(places.map((at) => names[at]!))}`;
    addTo(byHolders, heading, name);
  }
  return [...byHolders].map(([heading, columns]) => [
    heading,
    listed(
      columns.map((name) => (name.includes(",") ? `"${name}"` : name)),
      columns.length,
      MOST_DIFFERING,
    ),
  ]);
}
