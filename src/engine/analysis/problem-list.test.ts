import { expect, test } from "vitest";
import { isLikelyFix, withDismissed, withFixes } from "../../core/problems/fixes.ts";
import { PROBLEM_KINDS } from "../../core/problems/kinds.ts";
import { relatedProblems } from "../../core/problems/related.ts";
import { reviewedFix, spellingGroups } from "../../core/problems/review.ts";
import { followHeader } from "../../core/recipe/follow-header.ts";
import { customersCsv } from "../../core/samples/customers.ts";
import { openEngine } from "../../testing/queries.ts";

async function wholeList(query) {
  const list = await query("problemList");
  return list.isPartial ? wholeList(query) : list;
}

test("the messy sample has each kind of problem, and its likely fixes leave only possible ones", async () => {
  const { query, request } = await openEngine(customersCsv());
  const { problems, columns } = await wholeList(query);
  expect(problems.map(({ kind }) => kind).toSorted()).toEqual(PROBLEM_KINDS.toSorted());
  const left = await query("problems", { recipe: withFixes(request.recipe, problems.filter(isLikelyFix), columns) });
  expect(left.map(({ kind }) => kind).toSorted()).toEqual(["odd-format", "outlier", "wrong-type"]);
});

test("a problem's chip picks its rows, and its cells are marked only while they are as they were", async () => {
  const { query, request } = await openEngine(customersCsv());
  const { problems, columns, searchKey } = await wholeList(query);
  const problem = problems.find(({ kind }) => kind === "odd-format");
  const chips = [{ focus: { problems: { names: [problem], steps: [] } } }];
  const shown = async (recipe) =>
    (await query("rows", { recipe, show: "all", chips, searchKey, start: 0, end: 9, columns: [0, 5] })).rows;
  const rows = await shown(request.recipe);
  expect(rows.map(({ row }) => row)).toEqual([6, 182, 478]);
  expect(rows[0].suspicions).toEqual({ 1: expect.stringContaining(rows[0].cells[1].replace("LC", "LC-")) });
  for (const recipe of [withFixes(request.recipe, [problem], columns), withDismissed(request.recipe, problem)])
    expect((await shown(recipe)).map(({ suspicions }) => suspicions)).toEqual([undefined, undefined, undefined]);
});

const conflict = (by, column) => ({
  kind: "conflict",
  column,
  cells: 2,
  confidence: "likely",
  message: "Its own.",
  rule: { check: "consistent", column, by: [by] },
});

test("conflicts are grouped by the column that determines them", () => {
  const groups = relatedProblems([conflict("id", "a"), conflict("zip", "b"), conflict("id", "c")]);
  expect(groups.map(({ message }) => message)).toEqual([
    '"id" determines "a" and "c", and 4 cells disagree.',
    "Its own.",
  ]);
});

test("a review replaces the ticked spellings with the one to keep", () => {
  const groups = spellingGroups(
    ["Koln", "Koln ", "Köln", "Kolb"].map((value) => ({ value, count: 1, suggestion: "KOLN" })),
  );
  const { steps } = reviewedFix("town", groups, { kept: new Map([["KOLN", "Köln"]]), unticked: new Set(["Kolb"]) });
  expect(steps[0].values).toEqual(["KOLN", "Koln"].map((from) => ({ from, to: "Köln" })));
});

test("what is not a problem follows its column to a new name", () => {
  const recipe = { version: 1, notProblems: [{ kind: "outlier", column: "aÃ±o" }] };
  const followed = followHeader({ recipe }, { names: ["aÃ±o"] }, { names: ["año"] });
  expect(followed.recipe.notProblems).toEqual([{ kind: "outlier", column: "año" }]);
});
