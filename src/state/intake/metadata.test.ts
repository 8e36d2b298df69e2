import { expect, onTestFinished, test, vi } from "vitest";
import { socrataView } from "../../testing/portal.ts";

const data = (name) => new File(["id,fee\na,1\n"], name, { lastModified: 1 });
const json = (name, content) => new File([JSON.stringify(content)], name, { lastModified: 1 });
const about = (name, title = name) => json(name, { title, publisher: "Office" });

/** `links` gives the text behind each link. */
async function newPage(links = {}, storage = new Map()) {
  vi.resetModules();
  vi.stubGlobal("localStorage", { getItem: (key) => storage.get(key) ?? null, setItem: storage.set.bind(storage) });
  const { localClient } = await import("../../testing/clients.ts");
  const download = async (address) => ({
    source: new File([links[address]], "fees.csv", { lastModified: 0 }),
    address,
    warnings: [],
  });
  const takeClient = () => Object.assign(localClient(), { download });
  vi.doMock("../../worker/client.ts", () => ({ prepareClient() {}, takeClient }));
  const { getState } = await import("../store.ts");
  const { openFiles, openLinks } = await import("./open-input.ts");
  onTestFinished(() => getState().files.forEach(({ session }) => session.close()));
  const loaded = () => vi.waitFor(() => expect(getState().loading).toBeNull(), { interval: 2, timeout: 20_000 });
  return {
    ...(await import("./metadata.ts")),
    getState,
    titles: () => getState().files.map(({ metadata }) => metadata?.title),
    drop: (...files) => openFiles(files).then(loaded),
    fetch: (link) => Promise.resolve(openLinks(link, "")).then(loaded),
  };
}

test("each year gets its own metadata, and never another year's", async () => {
  const page = await newPage();
  const metadata = [2022, 2023, 2024].map((year) => about(`fees.${year}.meta.json`, `${year}`));
  await page.drop(...[2024, 2023, 2025].map((year) => data(`fees.${year}.csv`)), ...metadata);
  expect(page.titles()).toEqual(["2024", "2023", undefined]);
});

test("metadata that is dropped before its file waits for it", async () => {
  const page = await newPage();
  await page.drop(data("a.csv"), about("a.json"));
  await page.drop(about("metadata.json"));
  await page.drop(about("b.json"));
  expect(page.titles()).toEqual(["a.json"]);
  await page.drop(data("b.csv"));
  await page.drop(data("c.csv"));
  expect(page.titles()).toEqual(["a.json", "b.json", "metadata.json"]);
});

test.each([
  ["schema", { title: "B", fields: [{ name: "id" }, { name: "fee", type: "date" }, { name: "more" }] }],
  ["view", socrataView({ id: "text", fee: "number", more: "text" }, { name: "B" })],
])("a guessed %s is taken back when its own file follows", async (_, content) => {
  const page = await newPage();
  await page.drop(data("a.csv"));
  await page.drop(json("b.json", content));
  expect(page.titles()).toEqual(["B"]);
  await page.drop(data("b.csv"));
  expect(page.titles()).toEqual([undefined, "B"]);
  await vi.waitFor(() =>
    expect(page.getState().files.map(({ result }) => result.description.columns.length)).toEqual([2, 3]),
  );
});

test("typed items outlast metadata files and a reload, and copied items do not", async () => {
  const storage = new Map();
  const page = await newPage({}, storage);
  await page.drop(data("a.csv"));
  page.typeMetadata({ title: "Mine" });
  await page.drop(about("a.json"));
  expect(page.getState().files[0].metadata).toMatchObject({ title: "Mine", source: "Office" });
  page.typeMetadata({ title: "Mine", source: "Office", category: "Fees" });
  page.chooseMetadata(new Map([[page.getState().activeId, undefined]]));
  expect(page.getState().files[0].metadata).toEqual({ kind: "typed", title: "Mine", category: "Fees" });

  const later = await newPage({}, storage);
  await later.drop(data("a.csv"), about("a.json"));
  expect(later.titles()).toEqual(["Mine"]);
  later.discardTypedItems(later.getState().activeId);
  expect(later.titles()).toEqual(["a.json"]);
});

test("a link replaces its own earlier copy, and no other link's", async () => {
  const [one, two] = ["http://127.0.0.1/1/fees.csv", "http://127.0.0.1/2/fees.csv"];
  const links = { [one]: "id,fee\na,1\n", [two]: "id,fee\nb,2\n" };
  const page = await newPage(links);
  await page.fetch(one);
  await page.drop(about("about.json"));
  await page.fetch(two);
  links[one] += "c,3\n";
  await page.fetch(one);
  expect(page.getState().files.map(({ result }) => result.description.rows)).toEqual([2, 1]);
  expect(page.titles()).toEqual(["about.json", undefined]);
});
