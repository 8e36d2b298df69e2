import { columnFinder } from "../core/names.ts";
import type { Profiles } from "../core/profile/profile.ts";
import { withColumnSettings } from "../core/recipe/edit-columns.ts";
import { quoted } from "../core/wording.ts";
import { amendRecipe } from "./editing.ts";
import { keptList } from "./kept-list.ts";
import { columnsKeyOf } from "./kept-recipes.ts";
import { activeFile, getState, type OpenFile, showMessage } from "./store.ts";

export const shownOrders = keptList<{ dayFirst: string[]; monthFirst: string[] }>("dateOrders");

/**
 * A week's dates often read both ways, where an earlier file of the same columns showed whether the day or the month
 * comes first. This remembers what a file shows, and gives it to a later one that shows nothing.
 */
export function shareDateOrders({ id, source, detectedNames, answer }: OpenFile, profiles: Profiles): void {
  const names = answer.description.columns.map(({ name }) => name);
  const file = { fileName: source.name, columnsKey: columnsKeyOf(detectedNames) };
  const earlier = shownOrders.all().find(({ columnsKey }) => columnsKey === file.columnsKey);
  const showing = (order: string): string[] =>
    [...profiles].flatMap(([at, { reading }]) =>
      reading.isOrderShown && reading.dateFormat === order ? names[at]! : [],
    );
  const shown = { dayFirst: showing("day-first"), monthFirst: showing("month-first") };
  if (shown.dayFirst.length + shown.monthFirst.length > 0) shownOrders.keep(file, shown);
  if (!earlier || activeFile()?.id !== id) return;

  const find = columnFinder(names);
  const guessedAmong = (list: unknown): number[] =>
    (Array.isArray(list) ? list : [])
      .flatMap((name) => find(String(name)) ?? [])
      .filter((column) => profiles.get(column)?.reading.isOrderGuessed);
  const taken = new Map<number, { dateFormat: "day-first" | "month-first" }>([
    ...guessedAmong(earlier.dayFirst).map((column) => [column, { dateFormat: "day-first" }] as const),
    ...guessedAmong(earlier.monthFirst).map((column) => [column, { dateFormat: "month-first" }] as const),
  ]);
  if (taken.size === 0) return;
  amendRecipe((recipe) => withColumnSettings(recipe, names, taken));
  const orders = Array.from(taken, ([at, { dateFormat }]) => `${quoted(names[at]!)} ${dateFormat.replace("-", " ")}`);
  const text = `As in ${earlier.fileName}, dates that could go either way are read thus: ${orders.join(", ")}.`;
  const { message } = getState();
  if (message?.tone !== "error")
    showMessage({
      ...message,
      tone: "info",
      text: message?.text.includes(text) ? message.text : [message?.text, text].join(" ").trim(),
    });
}
