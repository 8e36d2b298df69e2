import { beforeEach, expect, test, vi } from "vitest";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { goBack } from "../session/go-back.ts";

beforeEach(() => {
  const items = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  });
});

const data = (name, text = "town,kg\nOslo,1\n,2\nTotal,3\n") => new File([text], name, { lastModified: 1 });
const weighing = (kg) => ({ version: 1, contexts: [{ name: "General", weights: { kg } }] });
const recipeFile = (recipe) => new File([JSON.stringify(recipe)], "my.recipe.json");
const recipeOf = (session) => session.draft.request.recipe;
const weigh = (session, kg) => session.edit(({ recipe }) => ({ recipe: { ...recipe, ...weighing(kg) } }));
const until = (check) => vi.waitFor(check, { interval: 2, timeout: 20_000 });
const settled = (session) => until(() => expect(session.state.status).toBe("ready"));

/** A new tab, or the same one after a reload. All share the storage. */
async function newPage() {
  vi.resetModules();
  const { localClient } = await import("../../testing/clients.ts");
  vi.doMock("../../worker/client.ts", () => ({ prepareClient() {}, takeClient: localClient }));
  const { getState, setState, activeSession } = await import("../store.ts");
  const { openFiles } = await import("./open-input.ts");
  return {
    ...(await import("../recipe/copy.ts")),
    ...(await import("../storage/recipes.ts")),
    getState,
    async combine(...files) {
      await openFiles(files);
      getState().offer.open("combine", getState().offer.parts);
      await until(() => expect(getState().loading).toBeNull());
      return activeSession();
    },
    async open(...files) {
      await openFiles(files);
      const { offer } = getState();
      setState({ offer: null });
      offer?.open(
        "separate",
        files.flatMap((file) => offer.parts.filter(({ source }) => source === file)),
      );
      await until(() => expect(getState().loading).toBeNull());
      return activeSession();
    },
  };
}

test("a file keeps its stored recipe when a like file is opened first, and neither follows the other's edits", async () => {
  weigh(await (await newPage()).open(data("feb.csv")), 2);
  const page = await newPage();
  const [jan, feb] = [await page.open(data("jan.csv")), await page.open(data("feb.csv"))];
  expect([recipeOf(jan), recipeOf(feb)]).toEqual([{ version: 1 }, weighing(2)]);
  weigh(jan, 5);
  expect(recipeOf(feb)).toEqual(weighing(2));
  expect(page.storedRecipes.all().map(({ fileName, recipe }) => [fileName, recipe])).toEqual([
    ["jan.csv", weighing(5)],
    ["feb.csv", weighing(2)],
  ]);
});

test("a like file is offered the recipe, whose copy leaves read settings alone and can be undone", async () => {
  const page = await newPage();
  const jan = await page.open(data("jan.csv"), recipeFile({ ...weighing(2), read: { skipFooterRows: 1 } }));
  const feb = await page.open(data("feb.csv"));
  feb.edit(({ recipe }) => ({ recipe: withRead(recipe, { encoding: "windows-1252" }) }));
  await settled(feb);
  await feb.state.notice.actions[0].run();
  await settled(feb);
  expect(recipeOf(feb)).toEqual({ ...weighing(2), read: { encoding: "windows-1252" } });
  expect([jan, feb].map(({ state }) => state.result.description.rows)).toEqual([2, 3]);
  expect(recipeOf(jan).read).toEqual({ skipFooterRows: 1 });
  feb.undo();
  expect(recipeOf(feb)).toEqual({ version: 1, read: { encoding: "windows-1252" } });
});

test("a file that is not shown finishes its steps, and a cancel in another leaves it alone", async () => {
  const page = await newPage();
  const steps = [{ op: "fill", column: "town", method: "mean" }];
  await page.open(data("jan.csv"), data("feb.csv"));
  const [jan, feb] = page.getState().files.map(({ session }) => session);
  jan.edit(({ recipe }) => ({ recipe: { ...recipe, steps } }));
  goBack(feb);
  await settled(jan);
  expect([recipeOf(jan).steps, recipeOf(feb)]).toEqual([steps, { version: 1 }]);
  expect(page.getState().files[0].result.scores.steps[0].error).toContain("needs numbers");
});

test("a recipe that is dropped with the data is stored, and the one before it can be had back", async () => {
  weigh(await (await newPage()).open(data("feb.csv")), 2);
  const dropped = await (await newPage()).open(data("feb.csv"), recipeFile(weighing(7)));
  expect(dropped.state.history.past.map(({ request }) => request.recipe)).toEqual([weighing(2)]);

  const page = await newPage();
  const feb = await page.open(data("feb.csv"));
  expect(recipeOf(feb)).toEqual(weighing(7));
  const sources = await page.recipeSources(feb);
  expect(sources).toMatchObject([{ kind: "earlier", recipe: weighing(2) }]);
  page.copyRecipe(feb, sources[0]);
  expect(await page.recipeSources(feb)).toMatchObject([{ kind: "earlier", recipe: weighing(7) }]);
});

test("a tab that overwrites another's stored recipe says so, and keeps it", async () => {
  const [one, two] = [await newPage(), await newPage()];
  const [first, second] = [await one.open(data("feb.csv")), await two.open(data("feb.csv"))];
  weigh(first, 2);
  weigh(first, 3);
  expect(first.state.notice).toBeUndefined();
  weigh(second, 9);
  weigh(second, 8);
  expect(second.state.notice.text).toContain("another tab");
  expect((await two.recipeSources(second)).map(({ recipe }) => recipe)).toEqual([weighing(3)]);
  expect((await one.recipeSources(first)).map(({ recipe }) => recipe)).toEqual([weighing(8)]);
});

const NO_TOTAL = "town,kg\nOslo,1\n,2\nBergen,3\n";

test("the next file of the same name gets the recipe, and is only offered the read settings", async () => {
  await (await newPage()).open(data("export.csv"), recipeFile({ ...weighing(2), read: { skipFooterRows: 1 } }));
  const next = await (await newPage()).open(data("export.csv", NO_TOTAL));
  expect([recipeOf(next), next.state.result.description.rows]).toEqual([weighing(2), 3]);
  next.state.notice.actions.find(({ label }) => label === "Use its read settings").run();
  await settled(next);
  expect(next.state.result.description.rows).toBe(2);
});

test("two files of one name each get their own recipe back", async () => {
  const [files, page] = [[data("export.csv"), data("export.csv", NO_TOTAL)], await newPage()];
  weigh(await page.open(files[0]), 2);
  weigh(await page.open(files[1]), 9);
  const later = await newPage();
  expect([recipeOf(await later.open(files[0])), recipeOf(await later.open(files[1]))]).toEqual([2, 9].map(weighing));
});

test("a notice that says what Undo does ends with the next edit", async () => {
  const page = await newPage();
  await page.open(data("feb.csv"));
  const feb = await page.open(recipeFile(weighing(2)));
  expect(feb.state.notice.text).toContain("Undo");
  weigh(feb, 3);
  expect(feb.state.notice).toBeUndefined();
});

test("a stored setting that keeps a file from opening is named as the cause", async () => {
  const feb = await (await newPage()).open(data("feb.csv"));
  feb.edit(({ recipe }) => ({ recipe: withRead(recipe, { skipRows: 500 }) }));
  const page = await newPage();
  await page.open(data("jan.csv"), data("feb.csv"));
  expect(page.getState().message.text).toContain("settings that you last chose");
});

test("no stored recipe makes room for a newer one", async () => {
  const page = await newPage();
  for (let at = 0; at < 40; at++)
    page.storedRecipes.set({ fileName: `${at}.csv`, columnsKey: "1:a" }, { recipe: weighing(at) });
  expect(page.storedRecipes.all()).toHaveLength(40);
});

test("the same file, dropped again, keeps its undo history", async () => {
  const page = await newPage();
  weigh(await page.open(data("feb.csv")), 2);
  const again = await page.open(data("feb.csv"));
  expect([page.getState().files.length, recipeOf(again)]).toEqual([1, weighing(2)]);
  again.undo();
  expect(page.storedRecipes.all()).toEqual([]);
});

test("a combined table is read again after its worker dies, and keeps its recipe when a month joins it", async () => {
  const page = await newPage();
  const months = [1, 2, 3].map((month) => data(`fees-${month}.csv`, `town,kg\nOslo,${month}\n,2\n`));
  const first = await page.combine(months[0], months[1]);
  const recipe = { ...weighing(2), read: { sourceColumn: "file" } };
  first.edit(() => ({ recipe }));
  await settled(first);
  first.client.die();
  const { describeFailure } = await import("../failures.ts");
  describeFailure(first, first.state.failure).actions[0].run();
  await until(() => expect(page.getState().loading).toBeNull());
  const figures = ({ state }) => [state.result.description.rows, state.result.request.recipe];
  expect(page.getState().files.map(({ session }) => [session === first, ...figures(session)])).toEqual([
    [false, 4, recipe],
  ]);
  expect(figures(await (await newPage()).combine(...months))).toEqual([6, recipe]);
});

test("Spark SQL is refused for files that Spark would read as the first", async () => {
  const page = await newPage();
  const sql = async (second) =>
    (await page.combine(data("a1.csv", "id,kg\n1,2\n"), data("a2.csv", second))).query("sparkSql", {
      recipe: { version: 1 },
      job: "score",
      input: "in",
      output: "out",
    });
  expect(await sql("id,kg\n3,4\n")).toContain("SELECT");
  await expect(sql("kg;id\n3;44\n")).rejects.toThrow(/a2\.csv/);
});
