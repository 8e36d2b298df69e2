import { comparisonHtml } from "../../core/compare/html.ts";
import { comparisonReport } from "../../core/compare/report.ts";
import { bothSides, type Comparison, type OldAndNew } from "../../core/compare/types.ts";
import { LacunaError } from "../../core/errors.ts";
import { isUnder } from "../../core/score/row-scores.ts";
import { plural } from "../../core/wording.ts";
import { writeChanges } from "../../engine/changes/changes-table.ts";
import { compareDeliveries, inDelivery, needsKey } from "../../engine/changes/deliveries.ts";
import { formatForNewTable } from "../../io/output-format.ts";
import { isLink, parseLink, tokensFor } from "../../io/portal/link.ts";
import { comparisonLines } from "../compare-report.ts";
import { checkDistinct, isSameFile, stageIfAsked } from "../output.ts";
import { FAILED_GATE, report } from "../terminal.ts";
import { loadRecipe } from "../text-files.ts";
import { type DataOptions, openWorkspace, type Workspace } from "../workspace.ts";

interface CompareOptions extends DataOptions {
  key?: string[];
  changes?: string;
  maxDrop?: number;
  html?: string;
}

const SAME_FILE = { code: "same-file", message: "The old and the new delivery are the same file." };

async function openBoth(paths: OldAndNew<string>, options: CompareOptions): Promise<OldAndNew<Workspace>> {
  if (paths.old === "-" && paths.new === "-")
    throw new LacunaError("bad-option", "Only one delivery can come from standard input.");
  const links = [paths.old, paths.new].filter(isLink);
  const tokens = tokensFor(links.map(parseLink), options.appToken);
  const loadedRecipe = await loadRecipe(options.recipe);
  const open = (path: string): Promise<Workspace> =>
    inDelivery(path, () => openWorkspace(path, { ...options, loadedRecipe, appToken: tokens[links.indexOf(path)] }));
  return { old: await open(paths.old), new: await open(paths.new) };
}

/** A new delivery without rows has fallen as far as it can. */
const hasDropped = ({ score }: Comparison, most: number): boolean =>
  score.old !== null && (score.new === null || isUnder(score.new, score.old - most));

export async function compare(oldPath: string, newPath: string, options: CompareOptions): Promise<void> {
  const paths = { old: oldPath, new: newPath };
  const written = { "--changes": options.changes, "--html": options.html };
  await checkDistinct(
    { "the old delivery": oldPath, "the new delivery": newPath, "the recipe": options.recipe },
    written,
  );
  const format = formatForNewTable(options.changes ?? "");
  const opened = await openBoth(paths, options);
  // Without --recipe, a summary brings the one that both sides are judged under.
  const { request, references } =
    [opened.new, opened.old].find(({ description }) => description.countedUnder) ?? opened.new;
  await checkDistinct(references, written);
  if (options.changes !== undefined && !options.key && !request.recipe.key?.length)
    throw needsKey("--changes", "--key");

  const names = opened.old.name === opened.new.name ? paths : bothSides(opened, ({ name }) => name);
  const { comparison, changes, warnings } = await compareDeliveries(
    {
      old: { name: names.old, engine: opened.old.engine, request },
      new: { name: names.new, engine: opened.new.engine, request },
    },
    options.key ?? (options.changes === undefined ? undefined : request.recipe.key),
  );
  if (await isSameFile(oldPath, newPath)) warnings.push(SAME_FILE);

  const table = await stageIfAsked(options.changes);
  const page = await stageIfAsked(options.html);
  const output = { ...request.recipe.output, format };
  const listed = table && (await writeChanges(changes!, output, table));
  await page?.writeText(comparisonHtml({ names, comparison, keyed: changes, made: new Date() }));
  await table?.commit();
  await page?.commit();

  const fails = options.maxDrop !== undefined && hasDropped(comparison, options.maxDrop);
  const lacksKey = !changes && !opened.old.description.countedUnder && !opened.new.description.countedUnder;
  const ending = [
    ...(lacksKey ? ["Rows were not matched. To see which ones changed, give --key COLUMN."] : []),
    ...(listed ? [`Wrote ${plural(listed.rows, "change")} to ${options.changes}`] : []),
    ...(page ? [`Wrote the report to ${options.html}`] : []),
    ...(fails ? [`The score fell by more than ${options.maxDrop}.`] : []),
  ];
  report(comparisonReport(comparison, changes), [...warnings, ...(listed?.warnings ?? [])], options.json, () =>
    [...comparisonLines(names, comparison, changes), ...(ending.length > 0 ? ["", ...ending] : [])].join("\n"),
  );
  if (fails) process.exitCode = FAILED_GATE;
}
