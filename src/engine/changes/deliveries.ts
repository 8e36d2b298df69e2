import { compareDigests } from "../../core/compare/compare.ts";
import { namesInFiles, pairColumns } from "../../core/compare/pair-columns.ts";
import { bothSides, type Comparison } from "../../core/compare/types.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { chooseContext, noWeight } from "../../core/recipe/contexts.ts";
import { ruleWarnings } from "../../core/rules/warnings.ts";
import { listed, quoted } from "../../core/wording.ts";
import { compareByKey } from "./by-key.ts";
import type { RowChanges } from "./row-changes.ts";
import { askBoth, type Side, type Sides } from "./sides.ts";

export interface ComparedDeliveries {
  comparison: Comparison;
  /** Null without a key. */
  changes: RowChanges | null;
  /** Each names its delivery. */
  warnings: Warning[];
}

export const needsKey = (asked: string, option: string): LacunaError =>
  new LacunaError("bad-option", `${asked} needs a key to match the rows by. Give ${option}, or a "key" in the recipe.`);

/** Says in which of the two deliveries a fault lies, unless it is the recipe's or the message says so already. */
export async function inDelivery<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof LacunaError) || error.code === "unknown-context" || error.message.includes(name))
      throw error;
    throw new LacunaError(error.code, `${name}: ${error.message}`, error.remedy);
  }
}

async function readingWarnings({ engine, request, name }: Side): Promise<Warning[]> {
  const description = await inDelivery(name, () => engine.query("describe", request));
  return [...description.warnings, ...ruleWarnings(request.recipe, description)].map((warning) => ({
    ...warning,
    message: `${name}: ${warning.message}`,
  }));
}

/**
 * A whole comparison, for the command and the library. Both sides have one request. The recipe's key is used unless a side is
 * a summary; a key that is asked for is then refused.
 */
export async function compareDeliveries(sides: Sides, askedKey?: readonly string[]): Promise<ComparedDeliveries> {
  const { recipe, context } = sides.new.request;
  const ofReading = [...(await readingWarnings(sides.old)), ...(await readingWarnings(sides.new))];
  const scores = await askBoth(sides, "scores", () => ({}), {});
  const digests = await askBoth(sides, "digest", () => ({}), {});
  const names = namesInFiles(digests);
  if (pairColumns(names).length === 0) {
    const has = bothSides(names, (own) => listed(own.map(quoted), own.length, 3));
    throw new LacunaError(
      "no-common-column",
      `The deliveries have no column in common: ${sides.old.name} has ${has.old}, and ${sides.new.name} has ${has.new}. ` +
        'If columns were renamed, give them "aliases" in the recipe.',
    );
  }
  if (!scores.old.weighted || !scores.new.weighted) throw noWeight(chooseContext(recipe, context));
  const key = askedKey ?? (digests.old.isSummary || digests.new.isSummary ? [] : (recipe.key ?? []));
  const changes = key.length > 0 ? await compareByKey(sides, key) : null;
  const warnings = [...ofReading, ...(changes?.warnings ?? [])];
  return { comparison: compareDigests(digests, recipe, context), changes, warnings };
}
