import type { Warning } from "../../core/errors.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Cell } from "../../core/table/table.ts";
import { isDate } from "../../core/values/date.ts";
import { readNumber } from "../../core/values/number.ts";
import { listed, quoted } from "../../core/wording.ts";

// Files that disagree on what a column holds make it text, or leave many of its cells unreadable.

/** What the first values of a column are in one file. */
export interface Kind {
  name: "numbers" | "dates" | "text";
  example: string;
}

/** A file, with the place in the table and the kind of each of its columns. */
interface KindsOfFile {
  name: string;
  places: readonly number[];
  kinds: readonly (Kind | undefined)[];
}

const [JUDGED_VALUES, JUDGED_ROWS] = [12, 200];
/** Fewer distinct texts may be placeholders for numbers or dates. */
const FEWEST_TEXTS = 3;
const MOST_WARNINGS = 10;
/** Excel's day numbers for the years 1954 to 2064. */
const SERIAL_DAY = /^[2-5]\d{4}([.,]\d+)?$/;

function kindOfValue(text: string): Kind["name"] {
  if (!/\d/.test(text)) return "text";
  if (/^-?\d+$/.test(text)) return "numbers";
  return isDate(text) ? "dates" : (readNumber(text, ".") ?? readNumber(text, ",")) ? "numbers" : "text";
}

/** Undefined unless the first values all agree. */
export function kindIn(
  sample: readonly (readonly Cell[])[],
  column: number,
  markers: readonly string[],
): Kind | undefined {
  const values = new Set<string>();
  for (let row = 0; row < Math.min(sample.length, JUDGED_ROWS) && values.size < JUDGED_VALUES; row++) {
    const cell = sample[row]![column];
    if (!isMissing(cell, markers)) values.add(cell!.trim());
  }
  const [example, ...others] = values;
  if (example === undefined) return undefined;
  const name = kindOfValue(example);
  const isPlain =
    others.every((text) => kindOfValue(text) === name) && (name !== "text" || values.size >= FEWEST_TEXTS);
  return isPlain ? { name, example } : undefined;
}

/** The messages quote no value, since a report shows them. */
export function kindWarnings(files: readonly KindsOfFile[], names: readonly string[], recipe: Recipe): Warning[] {
  const holders = names.map(() => new Map<Kind["name"], { files: string[]; example: string }>());
  for (const { name, places, kinds } of files)
    kinds.forEach((kind, at) => {
      const byKind = holders[places[at]!];
      if (kind && byKind && !byKind.get(kind.name)?.files.push(name))
        byKind.set(kind.name, { files: [name], example: kind.example });
    });
  const settings = columnSettings(recipe, names);
  return holders
    .flatMap((byKind, column): Warning | [] => {
      if (byKind.size < 2 || settings.get(column)?.type === "text") return [];
      const groups = [...byKind].toSorted(([, a], [, b]) => b.files.length - a.files.length);
      const [usual, ...unusual] = groups.map(([kind, each]) => `${kind} in ${listed(each.files, undefined, 3)}`);
      const hint =
        byKind.has("dates") && SERIAL_DAY.test(byKind.get("numbers")?.example ?? "")
          ? " The numbers look like Excel's serial dates. Format them as dates in the file."
          : "";
      return {
        code: "mixed-types",
        file: groups.at(-1)![1].files[0]!,
        message: `${quoted(names[column]!)} holds ${unusual.join(" and ")}, but ${usual}.${hint}`,
      };
    })
    .slice(0, MOST_WARNINGS);
}
