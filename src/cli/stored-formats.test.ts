import { cpSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../testing/command.ts";

const SAVED = fileURLToPath(new URL("../../fixtures/0.1.0", import.meta.url));
const RECIPE = "--recipe sales.recipe.json";
const MEAN = 0.908148928697;

function savedFolder() {
  const folder = folderWith({});
  cpSync(SAVED, folder.path("."), { recursive: true });
  return { ...folder, json: (line) => JSON.parse(folder.run(`${line} --json`).stdout) };
}

test("a recipe of 0.1.0 scores and cleans as it did", () => {
  const { json, path } = savedFolder();
  expect(json(`score sales.csv ${RECIPE}`).score.mean).toBeCloseTo(MEAN, 11);
  expect(json(`score sales.csv ${RECIPE} --context Deliveries`).score.mean).toBeCloseTo(64 / 73, 11);
  expect(json(`clean sales.csv ${RECIPE} --out now.csv`)).toMatchObject({ rowsOut: 71, filled: 36 });
  expect(readFileSync(path("now.csv"))).toEqual(readFileSync(path("clean.csv")));
});

test("a summary of 0.1.0 has the scores and periods of its data", () => {
  const { json } = savedFolder();
  expect(json("score sales.summary.json").score.mean).toBeCloseTo(MEAN, 11);
  const { periods } = json("audit sales.summary.json");
  expect(periods.map(({ rows }) => rows)).toEqual([8, 8, 8, 8, 8, 1, 8, 8, 8, 8]);
  expect(periods.filter(({ status }) => status === "fail")).toMatchObject([{ period: "2024-03-06" }]);
});

test("a publish folder of 0.1.0 knows its delivery, takes the next, and releases what it held", () => {
  const { run, read, path } = savedFolder();
  const publish = (rest) => run(`publish ${rest} ${RECIPE} --to lake --as-of 2024-03-12T06:00:00Z`).status;
  const signal = (period) => JSON.parse(read(`lake/published/${period}.ready.json`));
  const earlier = signal("2024-03-10");

  expect(publish("next.csv --accept 2024-03-06")).toBe(0);
  expect([signal("2024-03-06").rows, signal("2024-03-11").rows]).toEqual([1, 8]);
  expect(existsSync(path("lake/held/2024-03-11.csv"))).toBe(false);
  expect(publish("sales.csv")).toBe(0);
  expect(signal("2024-03-10")).toEqual(earlier);
});

test("a summary of version 2 has the invalid cells of its data", () => {
  const saved = new URL("../../fixtures/summary-2/orders.summary.json", import.meta.url);
  const { run } = folderWith({ "s.json": readFileSync(saved) });
  const { score, completeCells, columns } = JSON.parse(run("score s.json --json").stdout);
  expect([score.mean, completeCells]).toEqual([12 / 16, 15 / 16]);
  expect(columns.map(({ invalid }) => invalid)).toEqual([1, 1, 1, 0]);
  expect(JSON.parse(run("audit s.json --json").stdout).periods).toMatchObject([{ score: 7 / 8 }, { score: 5 / 8 }]);
});
