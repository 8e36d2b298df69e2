import { seeded } from "../../scripts/planted-errors.js";

const SYLLABLES = [
  "ba",
  "cor",
  "den",
  "el",
  "fin",
  "gar",
  "hol",
  "is",
  "jun",
  "kel",
  "lo",
  "mar",
  "nor",
  "os",
  "pel",
  "ra",
];

function maker(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const word = (length) =>
    Array.from({ length }, () => SYLLABLES[below(SYLLABLES.length)])
      .join("")
      .replace(/./, (first) => first.toUpperCase());
  /** The first items are far commoner than the last, as names are. */
  const skewed = (items) => items[Math.floor(items.length * random() ** 3)];
  return { random, below, word, skewed };
}

/** Orders whose shop determines its town, owner and phone, with buyers' names in a long tail and amounts in another. */
export function orders(seed, count = 1500) {
  const { random, below, word, skewed } = maker(seed);
  const towns = Array.from({ length: 12 }, () => word(4));
  const shops = Array.from({ length: 40 }, (_, at) => [
    `S-${100 + 7 * at}`,
    towns[below(towns.length)],
    `${word(2)} ${at % 5 ? "" : "O'"}${word(3)}`,
    String(5_550_000 + below(9999)),
  ]);
  const buyers = Array.from({ length: 900 }, () => word(2 + below(2)));
  const rows = Array.from({ length: count }, (_, row) => [
    String(1000 + row),
    ...shops[below(shops.length)],
    skewed(buyers),
    skewed(["delivered", "undelivered", "returned", "cancelled"]),
    new Date(Date.UTC(2024, 0, 1 + below(365))).toISOString().slice(0, 10),
    (5 / random() ** 0.7).toFixed(2),
  ]);
  return { names: "order_id,shop,town,owner,phone,buyer,status,day,amount", rows };
}

/** Twelve sources report each flight's three times. `wrong` holds the cells, as "row column", that a source got wrong. */
export function flights(seed) {
  const { random, below } = maker(seed);
  const clock = (minutes) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  const [rows, wrong] = [[], new Set()];
  for (let flight = 0; flight < 60; flight++) {
    const times = [below(1300), below(1300), below(1300)];
    for (let source = 0; source < 12; source++) {
      const reported = times.map((time, at) => {
        if (random() > 0.35) return clock(time);
        wrong.add(`${rows.length} ${2 + at}`);
        return clock(time + 1 + below(30));
      });
      rows.push([`source ${source}`, `XY-${200 + flight}`, ...reported]);
    }
  }
  return { names: "source,flight,planned,left,landed", rows, wrong };
}
