import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The paths of a table's rows in `count` files. No cell of the table may hold a line break. */
export function splitTable({ path, rows }, count) {
  const folder = path.replace(/\.csv$/, `-in-${count}`);
  const names = Array.from({ length: count }, (_, at) => `part-${String(at).padStart(3, "0")}.csv`);
  if (!existsSync(folder)) {
    const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
    const size = Math.ceil(rows / count);
    mkdirSync(`${folder}.partial`, { recursive: true });
    for (const [at, name] of names.entries())
      writeFileSync(
        join(`${folder}.partial`, name),
        `${header}\n${lines.slice(at * size, (at + 1) * size).join("\n")}\n`,
      );
    renameSync(`${folder}.partial`, folder);
  }
  const paths = names.map((name) => join(folder, name));
  // Into the disk cache, where the whole table is too.
  for (const each of paths) readFileSync(each);
  return paths;
}
