import { tally, totalCount } from "../../collections.ts";
import { CAPITALS, characterShape, DIGITS, isClass, runsOf, SMALL_LETTERS } from "../../values/character-shape.ts";
import { quoted } from "../../wording.ts";
import { type ColumnValues, shareWhere, tidied } from "../column-values.ts";
import type { Suspicion } from "../problem.ts";
import { escapedPattern } from "../../recipe/pattern.ts";
import { cellsOf, replacing, suchAs } from "../wording.ts";

const LEAST_VALUES = 30;
/** A column has a format when this many shapes, each with this share, cover this much of it. */
const USUAL = { most: 2, share: 0.1, cover: 0.9 };
/** A shape with more of the cells is a second format, and no slip. */
const RARE = 0.02;
const MOST_RUNS = 12;

/** With the length of each run: `AA-9999` for `AB-0213`. */
function exactShape(text: string): string {
  let shape = "";
  for (const sign of text)
    shape +=
      sign >= "0" && sign <= "9" ? "9" : sign >= "A" && sign <= "Z" ? "A" : sign >= "a" && sign <= "z" ? "a" : sign;
  return shape;
}

function patternOf(shape: string, isExact: boolean): string {
  return runsOf(shape)
    .map(({ kind, text }) =>
      !isClass(kind) ? escapedPattern(kind) : `[${kind}]${!isExact ? "+" : text.length > 1 ? `{${text.length}}` : ""}`,
    )
    .join("");
}

/** The letters and digits of a text in the places that an exact shape has for them, if they fit. */
function recast(text: string, shape: string): string | undefined {
  const signs = text.match(/[\p{L}\p{N}]/gu) ?? [];
  const result = shape.replace(
    /[9Aa]/g,
    (kind) => (kind === "a" ? signs.shift()?.toLowerCase() : signs.shift()?.toUpperCase()) ?? "",
  );
  return signs.length === 0 && exactShape(result) === shape ? result : undefined;
}

/** Codes have a format. Words have none, since the next name may have a hyphen or an accent. */
export function oddFormats({ name, profile, values, total }: ColumnValues): Suspicion[] {
  const { type } = profile.reading;
  if (total < LEAST_VALUES || values.length < 5 || (type !== "text" && type !== "integer")) return [];
  if (shareWhere(values, (text) => /\d/.test(text)) < USUAL.cover) return [];
  const exactShapes = tally(values, exactShape);
  for (const shapeOf of [exactShape, characterShape]) {
    const isExact = shapeOf === exactShape;
    const shapes = isExact ? exactShapes : tally(exactShapes, characterShape);
    const usual = shapes.slice(0, USUAL.most).filter(({ count }) => count >= USUAL.share * total);
    const runs = usual.map(({ value }) => runsOf(value));
    const hasWords = runs.some((each) =>
      each.some(({ kind }) => kind === SMALL_LETTERS || (kind === CAPITALS && !isExact)),
    );
    // Numbers grow longer and shorter. Only long ones of one length, such as phone numbers, are codes.
    const isCounter = runs.some((each) => each.length === 1 && each[0]!.kind === DIGITS) && type === "integer";
    const isFixed =
      isExact &&
      usual.length === 1 &&
      (!isCounter || (usual[0]!.value.length >= 7 && totalCount(usual) >= 0.97 * total));
    if (totalCount(usual) < USUAL.cover * total || runs.some((each) => each.length > MOST_RUNS)) continue;
    if (
      isExact
        ? !isFixed &&
          (isCounter || hasWords || new Set(usual.map(({ value }) => characterShape(value))).size < usual.length)
        : isCounter
    )
      continue;
    if (hasWords && !isFixed && usual.length > 1) continue;
    const known = new Set(shapes.filter(({ count }) => count > Math.max(2, RARE * total)).map(({ value }) => value));
    // A counter that has gained or lost a digit is still the same format.
    const lengths = exactShapes.filter(({ value }) => characterShape(value) === characterShape(usual[0]!.value));
    if (isExact && lengths.length > 1 && lengths[1]!.count >= 5) continue;
    const pattern = [...known].map((shape) => patternOf(shape, isExact)).join("|");
    const example = values.find(({ value }) => shapeOf(value) === usual[0]!.value)!.value;
    return [
      {
        confidence: "possible",
        judge: (text) =>
          known.has(shapeOf(tidied(text)))
            ? undefined
            : { suggestion: isFixed ? recast(text, usual[0]!.value) : undefined },
        explain: (cells, examples) => ({
          message: `${cellsOf(cells, name, "is", "are")} not written like ${quoted(example)}, such as ${suchAs(examples)}.`,
          fix: replacing(name, examples),
          rule: { check: "pattern", column: name, pattern: known.size > 1 ? `^(?:${pattern})$` : `^${pattern}$` },
        }),
      },
    ];
  }
  return [];
}
