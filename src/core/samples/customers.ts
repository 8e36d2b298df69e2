import { isoText } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { csvOf, drawing } from "./drawing.ts";

const CUSTOMERS = 600;
const FIRST_DAY = Date.UTC(2022, 0, 1);
const GIVEN_NAMES = "Ada Bruno Chloé Dmitri Elif Farid Greta Hugo Inès Jörg Kaito Lena Mateo Noor Oscar Priya".split(
  " ",
);
const SURNAMES = "Almeida Berg Costa Dubois Eriksen Fischer García Haddad Ivanov Jansen Kowalski Müller".split(" ");
const CITIES = [
  ["Lisbon", "Portugal"],
  ["Porto", "Portugal"],
  ["Bergen", "Norway"],
  ["Trondheim", "Norway"],
  ["Hamburg", "Germany"],
  ["Leipzig", "Germany"],
  ["Rotterdam", "Netherlands"],
  ["Utrecht", "Netherlands"],
] as const;
const PLANS = ["Starter", "Standard", "Premium", "Enterprise"];

/** A made-up customer list with every kind of problem. */
export function customersCsv(): string {
  const { random, below, oneOf } = drawing(20);
  const rows = Array.from({ length: CUSTOMERS }, (_, at) => {
    const [city, country]: readonly [string, string] = oneOf(CITIES);
    const plan = oneOf(PLANS);
    return {
      customer_id: `C${1001 + at}`,
      name: `${oneOf(GIVEN_NAMES)} ${oneOf(SURNAMES)}`,
      city,
      country,
      plan,
      card: `LC-${1000 + below(9000)}`,
      signed_up: isoText(FIRST_DAY + below(1000) * DAY_MS, false),
      age: String(18 + below(60)),
      orders: String(1 + below(40)),
      yearly_spend: plan === "Starter" && random() < 0.6 ? "" : (80 + below(240_000) / 100).toFixed(2),
    };
  });
  type Row = (typeof rows)[number];
  const spoil = (column: keyof Row, places: number[], change: (text: string, at: number) => string): void =>
    places.forEach((place, at) => (rows[place]![column] = change(rows[place]![column], at)));
  const swapped = (text: string): string => text[0]! + text[2]! + text[1]! + text.slice(3);

  spoil("plan", [2, 47, 133, 260, 388, 512], (text, at) => (at % 2 ? text.toLowerCase() : swapped(text)));
  spoil("country", [5, 88, 171, 305, 420, 467, 590], swapped);
  spoil("name", [3, 64, 199, 342, 555], (text, at) => (at % 2 ? `${text} ` : text.replace(" ", "  ")));
  spoil("name", [7, 150, 431], (_, at) => ["Lena MÃ¼ller", "Hugo GarcÃ\u00ADa", "ChloÃ© Dubois"][at]!);
  spoil("age", [1, 39, 102, 215, 278, 350, 444, 501, 577], () => "-999");
  spoil("signed_up", [4, 120, 236, 399], (text) => `25/${text.slice(5, 7)}/${text.slice(0, 4)}`);
  spoil("orders", [9, 290], (_, at) => ["seven", "a dozen"][at]!);
  spoil("card", [6, 181, 476], (text) => text.replace("-", ""));
  spoil("yearly_spend", [11], () => "1250000.00");
  for (const place of [520, 310, 13]) rows.splice(place + 1, 0, rows[place]!);
  return csvOf(rows);
}
