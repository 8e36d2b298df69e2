import { dateRespellings, numberRespellings, type Respellings } from "../../core/combine/respell.ts";
import type { Warning } from "../../core/errors.ts";
import { columnDefaults, isMissing } from "../../core/gaps/markers.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import { looseName } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Cell } from "../../core/table/table.ts";
import { isDate, startsWithDayOrMonth } from "../../core/values/date.ts";
import { readNumber } from "../../core/values/number.ts";
import { isNumberType } from "../../core/values/reading.ts";
import type { ReadParts } from "./parts.ts";

/** Replaces a number that has a decimal comma with one that has a point, so that files of either mark are typed alike. */
const withPoint = (cell: Cell): Cell =>
  cell?.includes(",") && !readNumber(cell, ".") && readNumber(cell, ",") ? "0.5" : cell;

/** Digits with a leading zero are a code. */
const isAmount = (text: string): boolean => !/^0\d/.test(text) && readNumber(text, ".") !== null;

/** The columns that the recipe calls numbers, or whose sampled values mostly are, under either mark. */
function numberColumns(names: readonly string[], sample: readonly (readonly Cell[])[], recipe: Recipe): number[] {
  const settings = columnSettings(recipe, names);
  const ownMarkers = names.map((_, column) => settings.get(column)?.missing ?? recipe.missing);
  const pointed = sample.map((row) => row.map(withPoint));
  const defaults = columnDefaults(pointed, names.length, { decimal: ".", nanIsNumber: false, ownMarkers });
  return [...names.keys()].filter((column) => {
    const given = settings.get(column)?.type;
    if (given) return isNumberType(given);
    const { type, markers } = defaults[column]!;
    const values = pointed.map((row) => row[column]).filter((cell) => !isMissing(cell, ownMarkers[column] ?? markers));
    return (
      isNumberType(type) || (type === "text" && 2 * values.filter((cell) => isAmount(cell!)).length >= values.length)
    );
  });
}

/** A semicolon file gets a point if its first rows show no comma, which is too little to go by. */
export const mayDifferInMark = (parts: ReadParts["parts"]): boolean =>
  parts.some(
    ({ decimal, table }) => decimal !== parts[0]!.decimal || (decimal === "." && table.read.delimiter === ";"),
  );

/** Gives each part the respellings that leave every column with one decimal mark and one date order. */
export async function agreeOnSpellings(
  { names, parts, dayColumns }: ReadParts,
  sample: readonly (readonly Cell[])[],
  recipe: Recipe,
  job: Job,
): Promise<Warning[]> {
  const settings = columnSettings(recipe, names);
  const apply = (column: number, respellings: Respellings): void => {
    for (const part of parts) if (respellings.has(part)) part.respellings.set(column, respellings.get(part)!);
  };
  const warnings: Warning[] = [];
  if (mayDifferInMark(parts)) {
    const numbers = numberColumns(names, sample, recipe);
    const found = await numberRespellings(parts, numbers, parts[0]!.decimal, job);
    numbers.forEach((column, at) => apply(column, found[at]!));
  }
  for (const [column, name] of names.entries()) {
    const { type = "date", dateFormat } = settings.get(column) ?? {};
    const texts = sample.map((row) => row[column]?.trim() ?? "").filter((text) => /\d/.test(text));
    const hasDays = dayColumns.has(looseName(name)) || texts.some(startsWithDayOrMonth);
    if (type !== "date" || !hasDays || 2 * texts.filter(isDate).length < texts.length) continue;
    const found = await dateRespellings(parts, column, { name, dateFormat }, job);
    apply(column, found.respellings);
    warnings.push(...found.warnings);
  }
  return warnings;
}
