import { seededRandom } from "./random.js";

const SEED = 1;
const CHUNK_CHARACTERS = 1 << 20;

const quote = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** Hands `write` a seeded CSV in chunks, and returns its true counts. A gap is written as nothing or as `null`. */
export function generateCsv(shape, rows, write) {
  const random = seededRandom(SEED);
  const { header, row } = shape(random, rows);
  const missing = header.map(() => 0);
  let chunk = `${header.join(",")}\n`;
  for (let index = 0; index < rows; index++) {
    const cells = row(index).map((cell, column) => {
      if (cell !== null) return quote(cell);
      missing[column]++;
      return random.next() < 0.5 ? "" : "null";
    });
    chunk += `${cells.join(",")}\n`;
    if (chunk.length > CHUNK_CHARACTERS) {
      write(chunk);
      chunk = "";
    }
  }
  write(chunk);
  return { rows, columns: header, missing };
}
