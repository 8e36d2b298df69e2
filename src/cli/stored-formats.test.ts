import { cpSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../testing/command.ts";

const RECIPE = "--recipe sales.recipe.json";
const MEAN = 0.908148928697;

function savedFolder(version) {
  const folder = folderWith({});
  cpSync(fileURLToPath(new URL(`../../fixtures/${version}`, import.meta.url)), folder.path("."), { recursive: true });
  return { ...folder, json: (line) => JSON.parse(folder.run(`${line} --json`).stdout) };
}

test("a recipe of 0.1.0 scores and cleans as it did", () => {
  const { json, path } = savedFolder("0.1.0");
  expect(json(`score sales.csv ${RECIPE}`).score.mean).toBeCloseTo(MEAN, 11);
  expect(json(`score sales.csv ${RECIPE} --context Deliveries`).score.mean).toBeCloseTo(64 / 73, 11);
  expect(json(`clean sales.csv ${RECIPE} --out now.csv`)).toMatchObject({ rowsOut: 71, filled: 36 });
  expect(readFileSync(path("now.csv"))).toEqual(readFileSync(path("clean.csv")));
});

test("a summary of 0.1.0 has the scores and periods of its data", () => {
  const { json } = savedFolder("0.1.0");
  expect(json("score sales.summary.json").score.mean).toBeCloseTo(MEAN, 11);
  const { periods } = json("audit sales.summary.json");
  expect(periods.map(({ rows }) => rows)).toEqual([8, 8, 8, 8, 8, 1, 8, 8, 8, 8]);
  expect(periods.filter(({ status }) => status === "fail")).toMatchObject([{ period: "2024-03-06" }]);
});

test("a publish folder of 0.1.0 knows its delivery, takes the next, and releases what it held", () => {
  const { run, read, path } = savedFolder("0.1.0");
  const publish = (rest) => run(`publish ${rest} ${RECIPE} --to lake --as-of 2024-03-12T06:00:00Z`).status;
  const signal = (period) => JSON.parse(read(`lake/published/${period}.ready.json`));
  const earlier = signal("2024-03-10");

  expect(publish("next.csv --accept 2024-03-06")).toBe(0);
  expect([signal("2024-03-06").rows, signal("2024-03-11").rows]).toEqual([1, 8]);
  expect(existsSync(path("lake/held/2024-03-11.csv"))).toBe(false);
  expect(publish("sales.csv")).toBe(0);
  expect(signal("2024-03-10")).toEqual(earlier);
});

const ORDERS = "--recipe orders.recipe.json";

test("a recipe of 0.2.0 checks and cleans as it did", () => {
  const { json, run, read } = savedFolder("0.2.0");
  const { rules } = json(`check orders.csv ${ORDERS}`);
  expect(rules.map(({ broken }) => broken)).toEqual([1, 0, 1, 1, 0, 1, 1, 1, 2, 1, 2, 0, 0]);
  run(`clean orders.csv ${ORDERS} --out now.csv --rejected rejected-now.csv`);
  expect([read("now.csv"), read("rejected-now.csv")]).toEqual([read("clean.csv"), read("rejected.csv")]);
});

test("a recipe of 0.2.0 combines files that were saved in different ways", () => {
  const { rows, columns } = savedFolder("0.2.0").json("score next.csv branch.csv --recipe combined.recipe.json");
  expect(rows).toBe(16);
  expect(columns.map(({ name }) => name).join()).toBe("id,day,store,city,buyer,email,qty,sent,price,note,file");
});

test("a summary of 0.2.0 has the invalid cells and periods of its data", () => {
  const { json } = savedFolder("0.2.0");
  const { score, columns } = json("score orders.summary.json");
  expect(score.mean).toBeCloseTo(24 / 26, 11);
  expect(columns.map(({ invalid }) => invalid)).toEqual([1, 0, 1, 2, 0, 1, 1, 2, 0, 0]);
  expect(json("audit orders.summary.json").periods.map(({ rows }) => rows)).toEqual([8, 8, 1, 9]);
});

test("Parquet that 0.2.0 wrote gives back the spellings of its source", () => {
  const { run, read } = savedFolder("0.2.0");
  run("clean clean.parquet --out back.csv");
  expect(read("back.csv")).toBe(read("clean.csv"));
});

test("a publish folder of 0.2.0 knows its delivery, takes the next, and releases what it held", () => {
  const { run, read } = savedFolder("0.2.0");
  const publish = (rest) => run(`publish ${rest} ${ORDERS} --to lake --as-of 2024-03-06T06:00:00Z`).status;
  const signal = (period) => JSON.parse(read(`lake/published/${period}.ready.json`));
  const earlier = signal("2024-03-02");

  expect(publish("next.csv --accept 2024-03-03")).toBe(0);
  expect([signal("2024-03-03").rows, signal("2024-03-05").rows]).toEqual([1, 8]);
  expect(publish("orders.csv")).toBe(0);
  expect(signal("2024-03-02")).toEqual(earlier);
});
