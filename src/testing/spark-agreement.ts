import { expect } from "vitest";
import { prepare } from "../cli/spark/prepare.ts";
import type { Warning } from "../core/errors.ts";
import { printSummary } from "../core/summary/document.ts";
import { Engine } from "../engine/engine.ts";
import { aggregateJob } from "../spark/aggregate-job.ts";
import { cleanJob } from "../spark/clean-job.ts";
import { countJob } from "../spark/count-job.ts";
import { type Content, memorySink, memorySource } from "./bytes.ts";
import { folderWith, recipeText } from "./command.ts";
import { roughly } from "./scored-tables.ts";
import { partsIn, recordsOf, runOnSpark } from "./spark.ts";

export interface Case {
  content: Content;
  /** The file's extension. */
  name?: string;
  recipe?: object;
  delimiter?: string;
}

/** One case, as each engine takes it. */
export async function bothEngines({ name = "csv", content, recipe: settings = {}, delimiter }: Case) {
  const label = recipeText(settings);
  const { path } = folderWith({ [`data.${name}`]: content, "r.json": label });
  const request = await prepare(path(`data.${name}`), { recipe: path("r.json") });
  return { name, delimiter, label, path, request, recipe: request.recipe, engine: new Engine(memorySource(content)) };
}

type Engines = Awaited<ReturnType<typeof bothEngines>>;

async function summary({ request, engine, recipe, label }: Engines) {
  const found = await runOnSpark(await countJob(request, { mostPatterns: 1000, withPeriods: true, leaveOut: [] }));
  expect.soft(printSummary(found!), label).toBe(await engine.query("summaryFile", { recipe }));
}

async function score({ request, engine, recipe, label }: Engines) {
  const found = await runOnSpark(await aggregateJob(request, []));
  expect.soft(found, label).toEqual(roughly(await engine.query("scoreReport", { recipe })));
}

/** The warnings of steps that both engines give. Spark names only the first cell that it cannot convert. */
const stepWarnings = (warnings: Warning[]) =>
  warnings
    .filter(({ code }) => ["unconverted", "edit-unmatched", "unfilled", "misfits"].includes(code))
    .map(({ message }) => message.replace(/(such as "[^"]*").*/s, "$1"))
    .toSorted();

async function clean({ request, engine, recipe, label, name, delimiter, path }: Engines) {
  const sink = memorySink();
  const format = name === "csv" ? "same" : "csv";
  await engine.query("write", { recipe, part: "kept", format }, { write: (bytes) => sink.write(bytes) });
  const { score: before, result, warnings } = await engine.query("scores", { recipe });
  const { filled, guessed, changed } = await engine.query("changes", { recipe });
  const { read, columns } = await engine.query("describe", { recipe });
  const written = new TextDecoder(read.encoding === "windows-1252" ? read.encoding : "utf-8").decode(sink.bytes(), {
    stream: true,
  });

  const decide = (position: number) => engine.query("droppedThrough", { recipe, position });
  const found = await runOnSpark(await cleanJob(request, { location: path("out"), format: "same" }, decide, true));
  expect.soft(found, label).toMatchObject(
    roughly({
      rowsIn: before.rows,
      rowsOut: result.rows,
      scoreBefore: before.mean,
      scoreAfter: result.mean,
      filled,
      guessed,
      changed,
      droppedColumns: result.droppedColumns.map((column) => columns[column]!.name),
    }),
  );
  expect.soft(stepWarnings(found!.warnings), label).toEqual(stepWarnings(warnings));
  expect
    .soft(recordsOf(partsIn(path("out")), delimiter), label)
    .toEqual(recordsOf([written.replaceAll("\r\n", "\n")], delimiter));
}

const JOBS = { summary, score, clean };

/** In each case, these jobs give the local engine's summary, scores, or figures of cleaning and rows. */
export async function expectAgreement(cases: Case[], jobs: (keyof typeof JOBS)[] = ["summary", "score", "clean"]) {
  expect(cases).not.toEqual([]);
  for (const each of cases) {
    const engines = await bothEngines(each);
    for (const job of jobs) await JOBS[job](engines);
  }
}

export const quotedCell = (text: string) => `"${text.replaceAll('"', '""')}"`;
export const fill = (column: string, value: unknown) => ({ op: "fill", method: "constant", column, value });
export const lookUp = (column: string, by: string | string[]) => ({ op: "fill", method: "lookup", column, by });
