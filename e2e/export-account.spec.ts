import { expect, seriousFaults, test } from "./workbench.ts";

test("the export dialog accounts for each step", async ({ app, page }) => {
  const steps = [
    { op: "trim" },
    { op: "split", column: "who", at: " ", into: ["first", "last"] },
    { op: "dropDuplicates" },
    { op: "rename", column: "id", to: "key" },
  ];
  const recipe = app.file(JSON.stringify({ version: 1, steps }), "recipe.json");
  await app.pick([recipe, app.file("id,who\n1, Ann Lee\n2,Bo\n2,Bo\n")]);
  await app.settled();
  await app.button("Export").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("What each step did").press("Enter");
  await expect(dialog.getByRole("listitem")).toHaveText([
    /^Step 1 .* changed 1 cell$/,
    /^Step 2 .* changed 4 cells$/,
    /^Step 3 .* dropped 1 row$/,
  ]);
  await expect(dialog.getByRole("row", { name: "Columns" }).getByRole("cell")).toHaveText(["2", "3", "0"]);
  expect(await seriousFaults(page, "[role=dialog]")).toEqual([]);
  expect((await app.download()).text).toBe("key,first,last\n1,Ann,Lee\n2,Bo,\n");
});
