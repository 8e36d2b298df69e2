// Measures `lacuna suggest` on sound CSV files with planted errors: node scripts/measure-problems.js FILE... after a build.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import Papa from "papaparse";
import { plantErrors, scoreRepair } from "./planted-errors.js";

const folder = mkdtempSync(join(tmpdir(), "lacuna-problems-"));
const [input, cells, recipe, output] = ["in.csv", "cells.csv", "recipe.json", "out.csv"].map((name) =>
  join(folder, name),
);
const lacuna = (...args) => execFileSync(process.execPath, ["dist/cli/lacuna.js", ...args], { stdio: "pipe" });
const read = (path) => Papa.parse(readFileSync(path, "utf8"), { skipEmptyLines: true }).data;
const totals = new Map();

function count(name, key, amount = 1) {
  if (!totals.has(name)) totals.set(name, {});
  totals.get(name)[key] = (totals.get(name)[key] ?? 0) + amount;
}

for (const file of process.argv.slice(2)) {
  const [names, ...sound] = read(file);
  const { dirty, planted } = plantErrors(sound, Number(process.env.LACUNA_SEED ?? 1));
  writeFileSync(input, Papa.unparse([names, ...dirty]));
  lacuna("suggest", input, "--cells", cells, "--out", recipe);
  const listed = new Set();
  for (const [row, column, value, kind] of read(cells).slice(1)) {
    const cell = `${row - 1} ${names.findIndex((name) => name.trim() === column)}`;
    listed.add(cell);
    // The sound table has gaps, spaces and repeats of its own, which are no false alarms.
    if (!planted.has(cell) && ["disguised-gap", "whitespace", "duplicate"].includes(kind)) continue;
    for (const name of [basename(file), `found as ${kind}`]) count(name, planted.has(cell) ? "found" : "false");
    if (process.env.LACUNA_VERBOSE && !planted.has(cell)) console.log("false", kind, column, value);
  }
  for (const [cell, kind] of planted) {
    count(basename(file), "planted");
    count(kind, "planted");
    count(kind, "found", Number(listed.has(cell)));
  }
  const { steps = [], ...rest } = JSON.parse(readFileSync(recipe, "utf8"));
  writeFileSync(recipe, JSON.stringify({ ...rest, steps: steps.filter(({ op }) => op !== "dropDuplicates") }));
  lacuna("clean", input, "--recipe", recipe, "--out", output);
  for (const [key, amount] of Object.entries(scoreRepair(sound, read(output).slice(1), planted)))
    count(basename(file), key, amount);
}
rmSync(folder, { recursive: true });
console.table(Object.fromEntries([...totals].toSorted()), ["planted", "found", "false", "fixed", "spoiled"]);
