import { renamesAmong, type TablePart } from "../../core/combine/line-up.ts";
import { namesFile } from "../../core/combine/paths.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { columnFinder } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { columnNames } from "../../core/table/table.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import { type ByteSource, chunksOf } from "../source.ts";
import { namedWarning } from "./members.ts";
import type { Part } from "./parts.ts";

/** Past this many files with one kind of warning, the rest are only named. */
const MOST_ALIKE = 10;

/** Refuses files that no chain of shared columns ties to the first. */
export function refuseUnrelated(parts: readonly Part[]): void {
  const first = parts.find(({ places }) => places.length > 0);
  const reached = new Set(first?.places);
  let apart = parts.filter(({ places }) => places.length > 0);
  for (let before = Infinity; apart.length < before;) {
    before = apart.length;
    apart = apart.filter(({ places }) => {
      if (!places.some((place) => reached.has(place))) return true;
      for (const place of places) reached.add(place);
      return false;
    });
  }
  if (!first || !apart[0]) return;
  const columnsOf = ({ table }: Part): string => listed(columnNames(table).map(quoted), undefined, 3);
  const error = new LacunaError(
    "no-common-column",
    `${apart[0].name} has no column in common with ${first.name}, so they cannot be one table. It has ` +
      `${columnsOf(apart[0])}, where the other has ${columnsOf(first)}.`,
  );
  throw Object.assign(error, { file: apart[0].name });
}

/** FNV-1a in two lanes, over the first `most` bytes. */
async function digest(source: ByteSource, most: number): Promise<string> {
  let [low, high, done] = [0x811c9dc5, 1, 0];
  for await (const bytes of chunksOf(source, 0, Math.min(most, 2 ** 20))) {
    for (let at = 0; at < bytes.length; at++) {
      low = Math.imul(low ^ bytes[at]!, 0x01000193);
      high = Math.imul(high ^ bytes[at]!, 0x9e3779b1) ^ (high >>> 15);
    }
    if ((done += bytes.length) >= most) break;
  }
  return `${low} ${high}`;
}

/** Files are read again only if they agree in size and rows, and read to the end only if they start alike. */
async function repeatWarnings(parts: readonly Part[], sourceColumn: number | undefined, job: Job): Promise<Warning[]> {
  const keys: ((part: Part) => string | Promise<string>)[] = [
    ({ member, rowCount, constants, table }) =>
      JSON.stringify([
        member.source.size,
        rowCount,
        table.read.sheet,
        [...constants].filter(([at]) => at !== sourceColumn),
      ]),
    ({ member }) => digest(member.source, 4096),
    ({ member }) => digest(member.source, Infinity),
  ];
  let groups = [parts.filter(({ rowCount }) => rowCount > 0)];
  for (const keyOf of keys) {
    const alike = new Map<string, Part[]>();
    for (const [at, group] of groups.entries()) {
      for (const part of group) {
        const key = `${at} ${await keyOf(part)}`;
        if (!alike.get(key)?.push(part)) alike.set(key, [part]);
        await job.checkpoint({ task: "Looking for repeated files", done: 1 });
      }
    }
    groups = [...alike.values()].filter(({ length }) => length > 1);
  }
  return groups.flatMap(([first, ...copies]) =>
    copies.map(({ name, rowCount }) => ({
      code: "repeated-file",
      file: name,
      message:
        `${name}: It ${name === first!.name ? "is given twice" : `has the same content as ${first!.name}`}, ` +
        `so the table repeats its ${plural(rowCount, "row")}.`,
    })),
  );
}

/** Keeps the first few warnings of each code, and sums up the rest in one. */
function thinned(warnings: readonly Warning[]): Warning[] {
  const byCode = new Map<string, Warning[]>();
  for (const each of warnings) if (!byCode.get(each.code)?.push(each)) byCode.set(each.code, [each]);
  return [...byCode].flatMap(([code, alike]) => {
    const rest = [...new Set(alike.slice(MOST_ALIKE).map(({ file }) => file!))];
    const message = `A warning of the same kind holds for ${listed(rest)}.`;
    return [...alike.slice(0, MOST_ALIKE), ...(rest.length > 0 ? [{ code, message, count: rest.length }] : [])];
  });
}

export const renameWarnings = (names: readonly string[], parts: readonly TablePart[]): Warning[] =>
  renamesAmong(names, parts)
    .slice(0, MOST_ALIKE)
    .map(({ from, to }) => ({
      code: "likely-rename",
      message: `${quoted(from)} and ${quoted(to)} are two columns, and no file has both. If they are one, make either name an alias of the other.`,
    }));

/** The warnings that concern one file each, with its name in front. */
export async function fileWarnings(
  parts: readonly Part[],
  names: readonly string[],
  recipe: Recipe,
  job: Job,
): Promise<Warning[]> {
  const { sourceColumn = "", files = {} } = recipe.read ?? {};
  const source = sourceColumn ? columnFinder(names)(sourceColumn) : undefined;
  const taken: Warning = {
    code: "source-column-taken",
    message: `It has a column ${quoted(sourceColumn)} of its own, which keeps its values in place of the file's name.`,
  };
  // The other files show that its one line is a header, so there is nothing to ask about that.
  const noRows: Warning = { code: "header-only", message: "It has a header and no rows." };
  const ofReading = ({ table: { warnings }, rowCount }: Part): readonly Warning[] =>
    rowCount === 0 && parts.length > 1 ? [...warnings.filter(({ code }) => code !== "header"), noRows] : warnings;
  const own = parts.flatMap((part) =>
    [...ofReading(part), ...(part.places.includes(source ?? -1) ? [taken] : [])].map((each) =>
      namedWarning(part.name, recipe, each),
    ),
  );
  const unknown = Object.keys(files).filter((key) => !parts.some(({ name }) => namesFile(key, name)));
  const message = `read.files has settings for ${listed(unknown.map(quoted))}, which no file here is called.`;
  return [
    ...thinned([...(await repeatWarnings(parts, source, job)), ...own]),
    ...(unknown.length > 0 && parts.length > 1 ? [{ code: "unknown-file", message }] : []),
  ];
}
