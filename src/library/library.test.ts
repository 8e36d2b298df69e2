import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../testing/command.ts";
import * as library from "./index.ts";

const { LacunaError, openEngine, parseRecipe } = library;
const saved = (name) => fileURLToPath(new URL(`../../fixtures/0.1.0/${name}`, import.meta.url));
const recipe = parseRecipe(readFileSync(saved("sales.recipe.json"), "utf8"));

async function opened(input) {
  const engine = await openEngine(input);
  onTestFinished(() => engine.close());
  return engine;
}

test("exports only what is promised", () => {
  expect(Object.keys(library).toSorted()).toEqual(["LacunaError", "openEngine", "parseRecipe"]);
});

test("scores, audits and exports as the command does", async () => {
  const engine = await opened(saved("sales.csv"));
  const printed = (command) => {
    const { run } = folderWith({ "r.json": JSON.stringify(recipe), "s.csv": readFileSync(saved("sales.csv")) });
    return { ...JSON.parse(run(`${command} s.csv --recipe r.json --json`).stdout), warnings: expect.any(Array) };
  };
  expect(await engine.score({ recipe })).toEqual(printed("score"));
  expect(await engine.audit({ recipe })).toEqual(printed("audit"));
  const pieces = [];
  expect(await engine.export((bytes) => pieces.push(bytes), { recipe })).toMatchObject({ rows: 71 });
  expect(Buffer.concat(pieces)).toEqual(readFileSync(saved("clean.csv")));
});

test("a summary brings its own recipe", async () => {
  expect(await (await opened(saved("sales.summary.json"))).score()).toMatchObject({ context: "Forecast", rows: 73 });
});

test("calls made at once each get their own result, also from one recipe that is changed between them", async () => {
  const engine = await opened(new Blob(["a,b\n1,x\n2,y\n"]));
  const changing = { version: 1, missing: ["x"] };
  const first = engine.score({ recipe: changing });
  changing.missing.push("y");
  const scores = await Promise.all([first, engine.score({ recipe: changing }), engine.score()]);
  expect(scores.map(({ score }) => score.mean)).toEqual([0.75, 0.5, 1]);
});

test("bad input is a LacunaError with a code, and the engine goes on", async () => {
  const codeOf = (call) => call.catch((error) => error instanceof LacunaError && error.code);
  const engine = await opened(new Blob(["a,b\n1,\n"]));
  expect(await codeOf(openEngine(saved("nothing.csv")))).toBe("cannot-read");
  expect(await codeOf(engine.score({ recipe: { version: 1, step: [] } }))).toBe("bad-recipe");
  expect(await codeOf(engine.audit())).toBe("bad-recipe");
  expect(await codeOf(engine.export(() => undefined, { format: "pdf" }))).toBe("bad-option");
  expect(await codeOf(openEngine(Buffer.from("a\n1\n")))).toBe("bad-option");
  expect((await engine.score()).score.mean).toBe(0.5);
  await engine.close();
  expect(await codeOf(engine.score())).toBe("closed");
});

test.runIf(existsSync("/proc/self/fd"))("closing leaves no handle or signal listener behind", async () => {
  const { path } = folderWith({ "a.csv.gz": gzipSync("a,b\n1,\n") });
  const held = () => [readdirSync("/proc/self/fd").length, process.listenerCount("SIGINT")];
  const before = held();
  const engine = await openEngine(path("a.csv.gz"));
  const scoring = engine.score();
  await engine.close();
  expect((await scoring).score.mean).toBe(0.5);
  expect(held()).toEqual(before);
});

test("the built JSON Schema takes a recipe with every key, and refuses an unknown key or a bad value", () => {
  const schema = JSON.parse(readFileSync(new URL("../../dist/recipe.schema.json", import.meta.url), "utf8"));
  const fits = new Ajv({ allowUnionTypes: true }).compile(schema);
  expect(fits(recipe)).toBe(true);
  expect(fits({ ...recipe, step: [] })).toBe(false);
  expect(fits({ ...recipe, steps: [{ op: "dropRows", below: 2 }] })).toBe(false);
});

test("checks rules and lists violations as the command does, with reference files from the recipe's folder", async () => {
  const ruled = { version: 1, rules: [{ check: "reference", column: "store", file: "stores.csv", key: "code" }] };
  const { run, read, path } = folderWith({
    "r.json": JSON.stringify(ruled),
    "a.csv": "store,qty\nN,1\nW,2\n",
    "stores.csv": "code,town\nN,Oslo\n",
  });
  const engine = await openEngine(path("a.csv"), { recipeFolder: path(".") });
  onTestFinished(() => engine.close());
  const printed = JSON.parse(run("check a.csv --recipe r.json --json --violations v.csv").stdout);
  expect(printed).toMatchObject({ passed: false, rules: [{ broken: 1 }] });
  expect(await engine.check({ recipe: ruled })).toEqual(printed);
  const pieces = [];
  await engine.export((bytes) => pieces.push(bytes), { recipe: ruled, part: "violations" });
  expect(Buffer.concat(pieces).toString()).toBe(read("v.csv"));
});

test("reports as the command does", async () => {
  const { html, ...outline } = await (
    await opened(saved("sales.csv"))
  ).report({ recipe, afterSteps: true, title: "Q&A" });
  const { run, read } = folderWith({ "r.json": JSON.stringify(recipe), "s.csv": readFileSync(saved("sales.csv")) });
  const { stdout } = run("report s.csv --recipe r.json --after-steps --title Q&A --html out.html --json");
  expect(outline).toMatchObject(JSON.parse(stdout));
  expect(html).toBe(read("out.html"));
  expect(html).toContain("<h1>Q&amp;A</h1>");
});
