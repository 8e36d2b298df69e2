import { LRUCache } from "lru-cache";
import { LacunaError } from "../../core/errors.ts";
import type { Profiles } from "../../core/profile/profile.ts";
import { type CheckInputs, checkRules } from "../../core/rules/check-rules.ts";
import type { Rule } from "../../core/rules/registry.ts";
import type { RuleResult } from "../../core/rules/result.ts";
import type { Table } from "../../core/table/table.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { quoted } from "../../core/wording.ts";
import { profilesAfterSteps, readingAfterSteps } from "../analysis/profiles.ts";
import { jobOf, matcherOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { BoundTable } from "../tables/bound-table.ts";

/** A result holds a bit for each row. This many are 128 MB. */
const KEPT_BITS = 2 ** 30;
const LEAST_BITS = 2 ** 18;

/** A table to judge, and a key that is equal for equal tables. */
export interface RuledTable {
  bound: BoundTable;
  table: Table;
  tableKey: string;
}

export const referenceKey = (file: string, key: string): string => JSON.stringify([file, key]);

/** What a rule's rows depend on. Its name, level and tolerance only interpret them. */
export function ruleKey({ cache }: QueryContext, rule: Rule): string {
  const list = rule.check === "reference" && cache.references.get(referenceKey(rule.file, rule.key))?.id;
  return JSON.stringify([{ ...rule, name: undefined, level: undefined, tolerance: undefined }, list]);
}

export async function referenceValues({ cache }: QueryContext, file: string, key: string): Promise<readonly string[]> {
  const list = cache.references.get(referenceKey(file, key));
  if (list) return list.values;
  if (cache.options.readReference) return cache.options.readReference(file, key);
  throw new LacunaError("bad-rule", `Its reference file ${quoted(file)} is not open, or has no column ${quoted(key)}.`);
}

function inputsFor(context: QueryContext, { bound, ...after }: RuledTable): CheckInputs {
  // Rules ask for their readings at the same moment, so that one read of the file profiles all those columns.
  let asked: { columns: Set<number>; profiles: Promise<Profiles> } | undefined;
  const ownReading = async (column: number) => {
    asked ??= {
      columns: new Set(),
      profiles: Promise.resolve().then(() => {
        const columns = [...asked!.columns];
        asked = undefined;
        return profilesAfterSteps(context, bound, after, columns);
      }),
    };
    asked.columns.add(column);
    return (await asked.profiles).get(column)!.reading;
  };
  return {
    job: jobOf(context),
    match: matcherOf(context),
    async readingOf(column, type) {
      // An order that the recipe sets is as sure as one that the dates show.
      const own = {
        ...(await ownReading(column)),
        ...(bound.hints[column]?.dateFormat && { isOrderShown: true as const }),
      };
      if (!type || type === own.type || (isNumberType(type) && isNumberType(own.type)))
        return { ...own, type: type ?? own.type };
      return readingAfterSteps(context, bound, after, column, { type });
    },
    referenceValues: (file, key) => referenceValues(context, file, key),
  };
}

const stores = new WeakMap<object, LRUCache<string, RuleResult>>();

function storeOf({ cache }: QueryContext): LRUCache<string, RuleResult> {
  if (!stores.has(cache)) stores.set(cache, new LRUCache({ maxSize: KEPT_BITS }));
  return stores.get(cache)!;
}

const sharedPass = memoize({
  key: ({ keys }: RuledTable & { rules: Rule[]; keys: string[] }) => keys,
  keep: 1,
  compute: (context, request) => checkRules(request.table, request.rules, inputsFor(context, request)),
});

/** The results that are known already. It reads nothing. */
export const knownResults = (
  context: QueryContext,
  { tableKey }: RuledTable,
  rules: readonly Rule[],
): (RuleResult | undefined)[] => rules.map((rule) => storeOf(context).get(tableKey + ruleKey(context, rule)));

/** Each rule's result on a table. They are kept one by one, so editing a rule evaluates only that rule. */
export async function ruleResults(
  context: QueryContext,
  on: RuledTable,
  rules: readonly Rule[],
): Promise<RuleResult[]> {
  const known = knownResults(context, on, rules);
  const unknown = rules.filter((_, at) => !known[at]);
  const keys = unknown.map((rule) => on.tableKey + ruleKey(context, rule));
  const found = unknown.length > 0 ? [...(await sharedPass(context, { ...on, rules: unknown, keys }))] : [];
  found.forEach((result, at) =>
    storeOf(context).set(keys[at]!, result, { size: Math.max(LEAST_BITS, result.rows ? on.table.rowCount : 0) }),
  );
  return known.map((result) => result ?? found.shift()!);
}
