import { inPathOrder, isSkippedName, sortOut } from "../../core/combine/paths.ts";
import type { Warning } from "../../core/errors.ts";
import type { Part } from "./combined-file.ts";

export type Way = "combine" | "compare" | "separate";

/** Several data files that wait for the user to say how they are opened. */
export interface Offer {
  /** A second drop replaces the offer with one of another id. */
  id: number;
  parts: Part[];
  folder: string | undefined;
  /** The ones that are ticked at first. */
  chosen: Part[];
  /** Which are not, and why. */
  warnings: Warning[];
  way: Way;
  /** For `compare`, the old file comes first. */
  open(way: Way, parts: readonly Part[]): void;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = new RegExp(
  `(?<!\\p{L})(${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)(?!\\p{L})`,
  "giu",
);
const SNIFFED_FILES = 20;

/** `march-2024` and `03-31-2024` as names that sort by time. */
function sortableNames(names: readonly string[]): string[] {
  const numbered = names.map((name) =>
    name.replaceAll(MONTH, (month) => ` ${MONTHS.findIndex((each) => each.startsWith(month.toLowerCase())) + 1} `),
  );
  const date = /(?<!\d|\d{4}[-_.])(\d\d?)[-_. ]*(?:[-_. ](\d\d?))?[-_. ]+((?:19|20)\d\d)(?!\d)/;
  const isDayFirst = numbered.some((name) => Number(date.exec(name)?.[1]) > 12);
  return numbered.map((name) =>
    name.replace(date, (_, a: string, b = "", year: string) => (isDayFirst ? [year, b, a] : [year, a, b]).join("-")),
  );
}

/** A folder has the order that the command line gives it. Loose files go by the dates in their names too. */
export function inNaturalOrder(parts: readonly Part[], isFolder: boolean): Part[] {
  const names = parts.map(({ name }) => name);
  const keys = isFolder ? names : sortableNames(names);
  return inPathOrder([...parts.keys()], (at) => keys[at]!).map((at) => parts[at]!);
}

/** Leaves out what the command line would leave out of a folder. A loose file that is empty was chosen, and is an error. */
export function likelyData(parts: readonly Part[], isFolder: boolean): { data: Part[]; warnings: Warning[] } {
  const visible = parts.filter(({ source }) => !isSkippedName(source.name));
  const sorted = sortOut(visible, ({ source }) => (isFolder ? source.size : undefined));
  return sorted.data.length > 0 ? sorted : { data: [...parts], warnings: [] };
}

async function firstWords({ source }: Part): Promise<string[]> {
  const start = await source
    .slice(0, 1024)
    .text()
    .catch(() => "");
  return start.includes("\0")
    ? []
    : (start
        .split(/[\r\n]/)[0]!
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? []);
}

/** Files seem to be deliveries of one feed when their names differ only in dates, or their first lines mostly agree. */
export async function seemAlike(parts: readonly Part[]): Promise<boolean> {
  const shapes = parts.map(({ source }) =>
    source.name
      .replaceAll(MONTH, "")
      .toLowerCase()
      .replaceAll(/\.\p{L}.*|\P{L}/gu, ""),
  );
  if (new Set(shapes).size === 1) return true;
  const [first = [], ...others] = await Promise.all(parts.slice(0, SNIFFED_FILES).map(firstWords));
  return others.every(
    (words) => words.filter((word) => first.includes(word)).length > Math.max(first.length, words.length) / 2,
  );
}
