import { columnFinder } from "../../core/names.ts";
import type { Profiles } from "../../core/profile/profile.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import { quoted } from "../../core/wording.ts";
import type { Session } from "../session/session.ts";
import { fileKeyOf, storedList } from "./stored-list.ts";

/** Every file with dates adds an entry unasked, so only the newest are kept. */
const MOST_STORED = 30;

export const dateOrders = storedList<{ dayFirst: string[]; monthFirst: string[] }>("dateOrders", MOST_STORED);

function shareDateOrders(session: Session, profiles: Profiles): void {
  const { source, detectedNames, result } = session.state;
  const names = result!.description.columns.map(({ name }) => name);
  const file = fileKeyOf(source.name, detectedNames);
  const earlier = dateOrders.all().find(({ columnsKey }) => columnsKey === file.columnsKey);
  const showing = (order: string): string[] =>
    [...profiles].flatMap(([at, { reading }]) =>
      reading.isOrderShown && reading.dateFormat === order ? names[at]! : [],
    );
  const shown = { dayFirst: showing("day-first"), monthFirst: showing("month-first") };
  if (shown.dayFirst.length + shown.monthFirst.length > 0) dateOrders.set(file, shown);
  if (!earlier) return;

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
  const { request } = session.draft;
  session.amend({ request: { ...request, recipe: withColumnSettings(request.recipe, names, taken) } });
  const orders = Array.from(taken, ([at, { dateFormat }]) => `${quoted(names[at]!)} ${dateFormat.replace("-", " ")}`);
  session.addToNotice(`As in ${earlier.fileName}, dates that could go either way are read thus: ${orders.join(", ")}.`);
}

/**
 * A week's dates often read both ways, where an earlier file of the same columns showed whether the day or the month
 * comes first. This remembers what a file's profiles show, and gives it to a later file that shows nothing.
 */
export function followDateOrders(session: Session): void {
  let seen: Profiles | undefined;
  session.subscribe(() => {
    const { analysis, status } = session.state;
    if (status !== "ready" || !analysis?.isProfiled || analysis.profiles === seen) return;
    seen = analysis.profiles;
    shareDateOrders(session, seen!);
  });
}
