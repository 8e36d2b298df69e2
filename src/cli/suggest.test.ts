import { expect, test } from "vitest";
import { folderWith } from "../testing/command.ts";

const TOWNS = ["Lisbon", "Bergen", "Krakow"];
const rows = Array.from({ length: 90 }, (_, row) => `${row},${TOWNS[row % 3]},${row % 7}\n`).join("");
const FILES = { "in.csv": `id,town,qty\n${rows}90,Bregen,seven\n` };

test("suggest lists cells, and its recipe repairs the likely ones", () => {
  const { run, read } = folderWith(FILES);
  const { stdout } = run("suggest in.csv --cells cells.csv --out fixes.json");
  expect(stdout).toContain('1 cell of "town" is misspelled, such as "Bregen" for "Bergen".');
  expect(read("cells.csv").split(/\r?\n/)).toEqual([
    "row,column,value,kind,suggestion",
    "91,town,Bregen,spelling,Bergen",
    "91,qty,seven,wrong-type,",
    "",
  ]);
  run("clean in.csv --recipe fixes.json --out out.csv");
  expect(read("out.csv")).toBe(FILES["in.csv"].replace("Bregen", "Bergen"));
  const again = JSON.parse(run("suggest in.csv --recipe fixes.json --json").stdout);
  expect(again.problems.map(({ kind }) => kind)).toEqual(["wrong-type"]);
});

test("suggest does not write over its input", () => {
  const { run, read } = folderWith(FILES);
  expect([run("suggest in.csv --out in.csv").status, read("in.csv")]).toEqual([2, FILES["in.csv"]]);
});

test("score points to suggest only when it has seen a cell of the wrong type", () => {
  const { run } = folderWith({ ...FILES, "sound.csv": `id,town,qty\n${rows}` });
  expect(run("score in.csv").stdout).toContain('wrong type were seen in "qty"; `lacuna suggest`');
  expect(run("score sound.csv").stdout).not.toContain("suggest");
});
