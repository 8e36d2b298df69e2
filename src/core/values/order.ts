import { monthOf, timeOfDay } from "./date.ts";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/** Ways in which text names a place in time. Each gives NaN for text of another kind. */
const SCALES: ((text: string) => number)[] = [
  timeOfDay,
  (text) => monthOf(text.replace(/\.$/, "")) || Number.NaN,
  (text) =>
    /^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day|\.)?$/i.test(text)
      ? WEEKDAYS.indexOf(text.slice(0, 3).toLowerCase())
      : Number.NaN,
  (text) => {
    const quarter = /^(?:Q(?<first>[1-4])\W?(?<after>\d{4})|(?<before>\d{4})\W?Q(?<last>[1-4]))$/i.exec(text)?.groups;
    return 4 * Number(quarter?.["after"] ?? quarter?.["before"]) + Number(quarter?.["first"] ?? quarter?.["last"]);
  },
  (text) => (/^\d+$/.test(text) ? Number(text) : Number.NaN),
];

/** Where each text stands: in time if all are times of day, months, weekdays or quarters, else as people sort text. */
export function placesInOrder(texts: readonly string[]): { places: number[]; isAlphabetical: boolean } {
  const scale = SCALES.find((placeOf) => texts.every((text) => !Number.isNaN(placeOf(text))));
  if (scale) return { places: texts.map((text) => scale(text)), isAlphabetical: false };
  const { compare } = new Intl.Collator("en", { numeric: true });
  const places = texts.map(() => 0);
  [...texts.keys()].toSorted((a, b) => compare(texts[a]!, texts[b]!)).forEach((code, rank) => (places[code] = rank));
  return { places, isAlphabetical: true };
}
