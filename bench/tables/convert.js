import { execFileSync } from "node:child_process";
import { createReadStream, createWriteStream, existsSync, renameSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { progress } from "../harness/progress.js";

async function* asUtf16(chunks) {
  yield Buffer.from("\uFEFF", "utf16le");
  for await (const text of chunks) yield Buffer.from(text, "utf16le");
}

const byCommand = (extension) => ({
  extension,
  write: (from, to, command) =>
    execFileSync(process.execPath, [command, "clean", from, "--out", to], { stdio: "pipe" }),
});

export const FORMATS = {
  CSV: { extension: "csv" },
  "CSV, gzip": {
    extension: "csv.gz",
    write: (from, to) => pipeline(createReadStream(from), createGzip(), createWriteStream(to)),
  },
  "CSV, UTF-16": {
    extension: "utf16.csv",
    write: (from, to) => pipeline(createReadStream(from, "utf8"), asUtf16, createWriteStream(to)),
  },
  "JSON Lines": byCommand("jsonl"),
  JSON: byCommand("array.json"),
  Parquet: byCommand("parquet"),
  xlsx: byCommand("xlsx"),
};

/** The path of a table in another format, written beside it on first use. */
export async function convertTable(table, format, command) {
  const { extension, write } = FORMATS[format];
  const path = table.path.replace(/csv$/, extension);
  if (!existsSync(path)) {
    progress(`Writing ${path}`);
    const draft = table.path.replace(/csv$/, `partial.${extension}`);
    await write(table.path, draft, command);
    renameSync(draft, path);
  }
  return path;
}
