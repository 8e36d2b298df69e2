import { createHash } from "node:crypto";
import {
  appendFileSync,
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { progress } from "../harness/progress.js";
import { generateCsv } from "./generate.js";
import { TABLES } from "./index.js";

const FOLDER = join(tmpdir(), "lacuna-bench-tables");
const FINGERPRINT_ROWS = 1_000;

/** A table on disk, generated on first use: `{ name, path, bytes, rows, columns, missing }`. */
export async function prepareTable(name) {
  const { shape, rows } = TABLES[name];
  const stem = join(FOLDER, `${shape.name}-${rows}-${fingerprint(shape)}`);
  const [path, countsPath] = [`${stem}.csv`, `${stem}.json`];
  if (!existsSync(path) || !existsSync(countsPath)) {
    progress(`Generating ${path}`);
    mkdirSync(FOLDER, { recursive: true });
    // The table takes its name last, so that an interrupted run leaves nothing that passes for it.
    const draft = `${stem}.partial`;
    writeFileSync(draft, "");
    const counts = generateCsv(shape, rows, (chunk) => appendFileSync(draft, chunk));
    writeFileSync(countsPath, JSON.stringify(counts));
    renameSync(draft, path);
  }
  // Read it once, or whoever goes first would pay for the disk.
  await finished(createReadStream(path).resume());
  return { name, path, bytes: statSync(path).size, ...JSON.parse(readFileSync(countsPath, "utf8")) };
}

/** Changes when the generator's output does, which retires the cached table. */
function fingerprint(shape) {
  const hash = createHash("sha256");
  generateCsv(shape, FINGERPRINT_ROWS, (chunk) => hash.update(chunk));
  return hash.digest("hex").slice(0, 8);
}
