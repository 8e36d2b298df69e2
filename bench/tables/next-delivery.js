import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { seededRandom } from "./random.js";

const QUANTITY = 6;

/** The path of a retail table's next delivery: a hundredth of the rows have a new key, and a twentieth another quantity. */
export function nextDelivery({ path }) {
  const next = path.replace(/\.csv$/, "-next.csv");
  if (existsSync(next)) return next;
  const random = seededRandom(2);
  const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  const changed = lines.map((line, row) => {
    const [cells, chance] = [line.split(","), random.next()];
    return chance < 0.01 ? cells.with(0, `N${row}`) : chance < 0.06 ? cells.with(QUANTITY, "6") : line;
  });
  writeFileSync(`${next}.partial`, `${header}\n${changed.join("\n")}\n`);
  renameSync(`${next}.partial`, next);
  return next;
}
