import { readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, extname, join, sep } from "node:path";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { withBlankMissing } from "../../core/export/blank-missing.ts";
import type { CleanReport } from "../../core/export/plan.ts";
import { cleanJob } from "../../spark/clean-job.ts";
import { targetFormat } from "../../spark/output.ts";
import { refusal } from "../../spark/sql.ts";
import type { ColumnDecider } from "../../spark/steps/step.ts";
import { explained } from "../file-errors.ts";
import { partBeside } from "../part-files.ts";
import { printWarnings } from "../terminal.ts";
import { fileUri, localPath } from "./files.ts";
import { type EngineOptions, onSpark, prepare } from "./prepare.ts";
import { runJob } from "./run.ts";

export interface SparkCleanOptions extends EngineOptions {
  out: string;
  overwrite?: boolean;
  blankMissing?: boolean;
}

const isSparkFile = (name: string): boolean => /^\.?(part-|_SUCCESS)/.test(name);

/** Through links, as far as the path exists. */
const realPath = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path)),
  );

async function checkApart(input: string, out: string): Promise<void> {
  const placeOf = async (location: string): Promise<string> => {
    const path = localPath(location);
    return `${(path ? await realPath(path) : location).replace(/[/\\]+$/, "")}${path ? sep : "/"}`;
  };
  const [from, to] = [await placeOf(input), await placeOf(out)];
  if (from.startsWith(to) || to.startsWith(from))
    throw new LacunaError(
      "same-file",
      `--out must be neither the input, nor inside it, nor around it. Choose another place than ${out}.`,
    );
}

/** Gives whether a folder is there to be replaced. */
async function checkFree(path: string, overwrite: boolean): Promise<boolean> {
  await explained("write", path, () => stat(dirname(path)));
  const found = await stat(path).catch(() => undefined);
  if (!found) return false;
  const names = found.isDirectory() ? await readdir(path) : undefined;
  if (!overwrite)
    throw new LacunaError(
      "cannot-write",
      `${path} exists, and is left as it is. Choose another name, or give --overwrite.`,
    );
  if (!names?.every(isSparkFile))
    throw new LacunaError(
      "cannot-write",
      `${path} is not just a folder of part files, so even --overwrite leaves it alone.`,
    );
  return true;
}

/** A folder on this machine appears whole or not at all. */
async function clean(
  input: string,
  options: SparkCleanOptions,
): Promise<(CleanReport & { warnings: Warning[] }) | undefined> {
  const { out, overwrite = false } = options;
  const prepared = await prepare(input, options);
  const request = { ...prepared, recipe: withBlankMissing(prepared.recipe, options.blankMissing) };
  const format = targetFormat(extname(out), request.source.read);
  const given = localPath(out);
  const path = given && (await realPath(given));
  const from = options.table === undefined ? input : request.source.location;
  if (from) await checkApart(from, out);
  else if (overwrite)
    throw refusal("--overwrite while it is unknown where the table's files are", "Choose a new folder for --out.");
  if (options.printSql) {
    const decide: ColumnDecider = async (position) =>
      (await request.sample?.query("droppedThrough", { recipe: request.recipe, context: request.context, position })) ??
      [];
    const { sql } = await cleanJob(request, { location: path ? fileUri(path) : out, format, overwrite }, decide, true);
    printWarnings(request.warnings);
    process.stdout.write(sql);
    return undefined;
  }

  if (path) await checkFree(path, overwrite);
  const staging = path && (await partBeside(path));
  const target = staging ? { location: fileUri(staging), format } : { location: out, format, overwrite };
  const job = await cleanJob(request, target, (_, own) => runJob(own, options, "Judging columns"));
  const result = await runJob(job, options, "Cleaning");
  if (path && staging) {
    const replaced = (await checkFree(path, overwrite)) && `${staging}.old`;
    await explained("write", path, async () => {
      if (replaced) await rename(path, replaced);
      await rename(staging, path).catch(async (error: unknown) => {
        if (replaced) await rename(replaced, path);
        throw error;
      });
      if (replaced) await rm(replaced, { recursive: true });
    });
  }
  return { ...result, warnings: [...request.warnings, ...result.warnings] };
}

/** Nothing, when it only prints its SQL. */
export const cleanOnSpark = onSpark(clean);
