import { likelyRenames } from "../combine/renames.ts";
import { evidenceNeeded } from "../groups/evidence.ts";
import { chooseContext } from "../recipe/contexts.ts";
import type { Recipe } from "../recipe/schema.ts";
import { rowCountFinding } from "./findings/counts.ts";
import { columnFindings } from "./findings/find.ts";
import { pairColumns } from "./pair-columns.ts";
import { scoreChange } from "./score-change.ts";
import { bothSides, type Comparison, type Differences, type Digest, type OldAndNew } from "./types.ts";
import { verdictOf } from "./verdict.ts";

function leftOutOf({ old, new: next }: OldAndNew<Digest>): string[] {
  if (!old.isSummary && !next.isSummary) return [];
  const subject =
    old.isSummary && next.isSummary
      ? "Both deliveries are summaries"
      : `The ${old.isSummary ? "old" : "new"} delivery is a summary`;
  const ofRules =
    "A summary was counted under other rules, so invalid values were not compared, and the rules may explain the change of score.";
  return [
    `${subject}, so formats, values, distributions and rows were not compared.`,
    ...(old.hasOtherRules || next.hasOtherRules ? [ofRules] : []),
  ];
}

/** The part of a comparison that no weight changes. */
export function differencesOf(digests: OldAndNew<Digest>): Differences {
  const rows = bothSides(digests, (digest) => digest.rows);
  const columns = bothSides(digests, (digest) => digest.columns.filter(({ isInFile }) => isInFile));
  const names = bothSides(columns, (own) => own.map(({ name }) => name));
  const pairs = pairColumns(names);
  const [removed = [], added = []] = (["old", "new"] as const).map((side) => {
    const paired = new Set(pairs.map((pair) => pair[side]));
    return names[side].filter((_, place) => !paired.has(place));
  });
  const needed = evidenceNeeded(pairs.length);
  const findings = [
    rowCountFinding(rows, needed) ?? [],
    ...pairs.map((pair) =>
      columnFindings({ old: columns.old[pair.old]!, new: columns.new[pair.new]!, needed }, rows.new),
    ),
  ];
  return {
    rows,
    columns: { added, removed, renamed: likelyRenames(removed, added).map(({ from, to }) => ({ old: from, new: to })) },
    findings: findings
      .flat()
      .filter(({ kind }) => kind !== "invalid" || !(digests.old.hasOtherRules || digests.new.hasOtherRules))
      .toSorted((a, b) => b.size - a.size),
    leftOut: leftOutOf(digests),
  };
}

/** Compares two deliveries whose digests were made under this recipe. */
export function compareDigests(digests: OldAndNew<Digest>, recipe: Recipe, context?: string): Comparison {
  const [differences, change] = [differencesOf(digests), scoreChange(digests, recipe, context)];
  return {
    verdict: verdictOf(differences, change),
    context: chooseContext(recipe, context).name,
    ...change,
    ...differences,
  };
}
