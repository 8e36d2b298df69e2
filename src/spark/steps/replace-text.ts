import { filterOf, type ReplaceText } from "../../core/steps/replace-text.ts";
import { quoted } from "../../core/wording.ts";
import { literal, refusal } from "../sql.ts";
import { type JavaPattern, javaPattern } from "../values/regex.ts";
import { rowsOf, TEXT_STAYS_TEXT, valueEdit } from "./edits.ts";
import type { SparkStep } from "./step.ts";

const escaped = (text: string): string => text.replace(/[\\$]/g, "\\$&");

/** JavaScript leaves a `$` that names no group as it is, where Java fails. A digit after a group must not extend its number. */
export function javaReplacement(replacement: string, { groups }: Pick<JavaPattern, "groups">): string {
  const numbers = groups.flatMap((_, at) => [String(at + 1), String(at + 1).padStart(2, "0")]).toReversed();
  const named = groups.some((name) => name !== null) ? ["<[^>]*>"] : [];
  const reference = new RegExp(String.raw`\$(${["[$&`']", ...named, ...numbers].join("|")})`);
  const pieces = replacement.split(reference).map((piece, at) => {
    if (at % 2 === 0 || piece === "$") return escaped(piece).replace(/^\d/, "\\$&");
    if (piece === "`" || piece === "'")
      throw refusal(`$${piece} in the replacement ${quoted(replacement)}`, "Put that text in a group, and use $1.");
    if (!piece.startsWith("<")) return `$${piece === "&" ? 0 : Number(piece)}`;
    const group = groups.indexOf(piece.slice(1, -1)) + 1;
    return group > 0 ? `$${group}` : "";
  });
  return pieces.join("");
}

function replacedSql(text: string, { find, with: replacement, regex }: ReplaceText): string {
  if (!regex) return `replace(${text}, ${literal(find)}, ${literal(replacement)})`;
  const pattern = javaPattern(find, true);
  return `regexp_replace(${text}, ${literal(pattern.source)}, ${literal(javaReplacement(replacement, pattern))})`;
}

export const replaceText: SparkStep<ReplaceText> = async (chain, step, view) => {
  const column = chain.column(step.column, view);
  const rows = await rowsOf(chain, view, filterOf(step).where);
  chain.change(view, [{ ...valueEdit(column, replacedSql(column.text, step), rows), typeAfter: TEXT_STAYS_TEXT }]);
};
