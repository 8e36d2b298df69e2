import type { Recipe } from "../recipe/schema.ts";
import { DAY_MS } from "../values/time-units.ts";
import { drawing, padded } from "./drawing.ts";

const FIRST_DAY = Date.UTC(2025, 2, 3);
const DAYS = 63;
const SALES_BY_WEEKDAY = [330, 310, 325, 350, 440, 540, 270];
const ZIPS = [
  "02134",
  "07030",
  "10027",
  "19104",
  "30308",
  "48104",
  "60614",
  "78704",
  "80203",
  "94110",
  "97214",
  "98122",
];

/** From this day on, store S07's till leaves out the zip code, and often the amount. */
const BROKEN_TILL = { store: 6, fromDay: 14 };
/** On 9 April the feed stops in the morning, so most of that day's sales never arrive. */
const OUTAGE = { day: 37, fromHour: 10 };

/** Of every so many sales, one has this fault. */
const FAULT_EVERY = { shortZip: 97, negativeQuantity: 1499, amountInCents: 2711 };
/** The feed sends this sale twice. */
const REPEATED_SALE = 100_004;

export const RETAIL_RECIPE: Recipe = {
  version: 1,
  key: ["transaction_id"],
  rules: [
    { check: "unique", columns: ["transaction_id"] },
    { check: "pattern", column: "zip_code", pattern: "^[0-9]{5}$" },
    { check: "range", column: "quantity", min: 1 },
    { check: "range", column: "amount", min: 0, max: 300, level: "warning" },
    { check: "pattern", column: "store_id", pattern: "^S[0-9]{2}$" },
  ],
  contexts: [
    { name: "General" },
    {
      name: "Demand forecast",
      weights: { transaction_id: 0.1, customer_id: 0, zip_code: 0.7, amount: 0.5 },
      required: ["timestamp"],
    },
  ],
};

/** Nine weeks of made-up sales in twelve stores. Each kind of gap and wrong value has a cause. */
export function retailCsv(): string {
  const { random, below } = drawing(2025);
  const prices = Array.from({ length: 80 }, () => 149 + 50 * below(90));
  const lines = ["transaction_id,customer_id,store_id,zip_code,timestamp,product_id,quantity,amount"];
  let serial = 100_000;

  for (let day = 0; day < DAYS; day++) {
    const sales = Math.round(SALES_BY_WEEKDAY[day % 7]! * (1 + day / 500) * (0.95 + 0.1 * random()));
    for (const hour of Array.from({ length: sales }, () => 8 + 6.5 * (random() + random())).toSorted((a, b) => a - b)) {
      serial++;
      if (day === OUTAGE.day && hour >= OUTAGE.fromHour) continue;
      const [store, product, quantity] = [
        below(ZIPS.length),
        Math.floor(prices.length * random() ** 1.6),
        1 + Math.floor(6 * random() ** 2),
      ];
      const time = new Date(FIRST_DAY + day * DAY_MS + hour * 3_600_000).toISOString().slice(0, 19).replace("T", " ");
      const tillBroken = store === BROKEN_TILL.store && day >= BROKEN_TILL.fromDay;
      const isGuest = random() < 0.22;
      const scanFailed = random() < 0.02;
      const clockUnset = random() < 0.012;
      const has = (fault: keyof typeof FAULT_EVERY): boolean => serial % FAULT_EVERY[fault] === 0;
      const cents = quantity * prices[product]!;
      const cells = [
        `T${serial}`,
        isGuest ? "" : `C${padded(1 + below(4000), 4)}`,
        `S${padded(store + 1, 2)}`,
        random() < (tillBroken ? 0.9 : 0.012) ? "" : has("shortZip") ? Number(ZIPS[store]) : ZIPS[store],
        clockUnset ? "null" : time,
        scanFailed ? "N/A" : `P${padded(product + 1, 3)}`,
        scanFailed ? "" : has("negativeQuantity") ? -quantity : quantity,
        random() < (tillBroken ? 0.45 : 0.004) ? "null" : (has("amountInCents") ? cents : cents / 100).toFixed(2),
      ];
      lines.push(cells.join(","));
      if (serial === REPEATED_SALE) lines.push(lines.at(-1)!);
    }
  }
  return `${lines.join("\n")}\n`;
}
