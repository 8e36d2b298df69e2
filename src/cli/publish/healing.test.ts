import { appendFileSync, cpSync, mkdirSync, statSync, truncateSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../../testing/command.ts";
import { day, lakeWith, linesOf } from "../../testing/lake.ts";
import { Folder } from "./folder.ts";
import { arrivedRows } from "./parts.ts";

vi.setConfig({ testTimeout: 60_000 });
const COPY = ".lacuna/ledger.json";

describe("the ledger", () => {
  test.for([[["lacuna.json"]], [["lacuna.json", COPY]]])("is rebuilt after an older %j is restored", ([names]) => {
    const lake = lakeWith({ minRows: 3 });
    lake.publish(linesOf([5, 5, 1]));
    const old = lake.read("lacuna.json");
    lake.publish(linesOf([6], 1, "new"), `--replace --accept ${day(2)}`);
    lake.publish(linesOf([5, 5], 3));
    const written = () => statSync(lake.path(`published/${day(3)}.csv`)).mtimeMs;
    const before = written();
    for (const name of names) lake.write(name, old);
    expect(lake.publish([...linesOf([1], 1, "late"), ...linesOf([5], 5)])).toMatchObject({
      status: 0,
      warnings: { "ledger-rebuilt": expect.any(String) },
    });
    expect(lake.ready()).toEqual([0, 1, 2, 3, 4, 5].map(day));
    expect(lake.lines(`published/${day(1)}.csv`)).toEqual([...linesOf([6], 1, "new"), ...linesOf([1], 1, "late")]);
    expect(written()).toBe(before);
  });

  test("of 0.1.0 is rebuilt from deliveries that it does not know", () => {
    const folder = folderWith({});
    cpSync(new URL("../../../fixtures/0.1.0", import.meta.url), folder.path("."), { recursive: true });
    const ledger = JSON.parse(folder.read("lake/lacuna.json"));
    truncateSync(folder.path("lake/lacuna.json"));
    appendFileSync(folder.path("lake/lacuna.json"), JSON.stringify({ ...ledger, deliveries: {}, periods: {} }));
    const published = folder.read("lake/published/2024-03-03.csv");
    expect(folder.run("publish next.csv --recipe sales.recipe.json --to lake").status).toBe(0);
    expect(folder.read("lake/published/2024-03-03.csv")).toBe(published);
    const { periods } = JSON.parse(folder.read("lake/lacuna.json"));
    expect(periods["2024-03-01"]).toMatchObject({ start: ledger.periods["2024-03-01"].start, parts: [{ rows: 8 }] });
    expect([periods["2024-03-06"].verdict.status, periods["2024-03-11"].verdict.status]).toEqual(["fail", "pass"]);
  });

  test("takes a delivery that 0.1.0 stored and never published as rows to add", () => {
    const lake = lakeWith();
    lake.publish(linesOf([5]));
    const orphan = `.lacuna/deliveries/${"0".repeat(64)}`;
    mkdirSync(lake.path(orphan));
    lake.write(`${orphan}/${day(0)}.csv`, `${linesOf([5], 0, "b").join("\n")}\n`);
    lake.publish([]);
    expect(lake.lines(`published/${day(0)}.csv`)).toHaveLength(10);
  });

  test("that is damaged is called so, and is rebuilt once deleted", () => {
    const lake = lakeWith();
    lake.publish(linesOf([5]));
    for (const text of ["{}", "null", '{"version":1}']) {
      lake.write("lacuna.json", text);
      expect(lake.publish(linesOf([5], 1))).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("is damaged. Delete it"),
      });
    }
    lake.remove("lacuna.json");
    expect(lake.publish(linesOf([5], 1)).status).toBe(0);
    expect(lake.ready()).toEqual([day(0), day(1)]);
  });

  test("that is restored with all of .lacuna takes away no published row", () => {
    const lake = lakeWith();
    lake.publish(linesOf([5]));
    for (const name of [".lacuna", "lacuna.json"])
      cpSync(lake.path(name), lake.path(`../old/${name}`), { recursive: true });
    lake.publish(linesOf([5], 1));
    lake.remove(".lacuna");
    cpSync(lake.path("../old"), lake.path("."), { recursive: true });
    expect(lake.publish(linesOf([5], 2)).warnings["missing-part"]).toContain(day(1));
    expect(lake.lines(`published/${day(1)}.csv`)).toEqual(linesOf([5], 1));
    expect(lake.publish(linesOf([5], 1)).status).toBe(0);
    expect([lake.lines(`published/${day(1)}.csv`), lake.list("held")]).toEqual([linesOf([5], 1), []]);
  });
});

describe("a missing file", () => {
  test("of a period is written again", () => {
    const lake = lakeWith({ minRows: 3 });
    lake.publish(linesOf([5, 1]));
    for (const name of [`published/${day(0)}.csv`, `held/${day(1)}.csv`]) lake.remove(name);
    expect(lake.publish(linesOf([5], 2)).warnings["files-restored"]).toContain(`published/${day(0)}.csv`);
    expect([lake.ready(), lake.lines(`held/${day(1)}.csv`)]).toEqual([[day(0), day(2)], linesOf([1], 1)]);
  });

  test("of stored rows is restored from the period's file", () => {
    const lake = lakeWith({ minRows: 3 });
    lake.publish(linesOf([5, 1]));
    lake.publish(linesOf([1, 1], 0, "b"));
    lake.remove(".lacuna/deliveries");
    expect(lake.publish(linesOf([1, 1], 0, "c")).status).toBe(0);
    expect([0, 1].map((number) => lake.lines(`published/${day(number)}.csv`).length)).toEqual([7, 3]);
  });

  test("that cannot be restored is named, holds only its period, and comes back with its delivery", () => {
    const lake = lakeWith({}, [{ op: "dropRows", below: 1 }]);
    const first = [`${day(0)},gap,`, ...linesOf([5])];
    lake.publish(first);
    const [part] = lake.parts();
    lake.remove(`.lacuna/deliveries/${part}`);
    expect(lake.publish(linesOf([5], 1))).toMatchObject({
      status: 0,
      warnings: { "missing-part": expect.stringContaining(part) },
    });
    expect(lake.publish(linesOf([1], 0, "late")).status).toBe(1);
    expect(lake.lines(`published/${day(0)}.csv`)).toEqual(linesOf([5]));
    expect(lake.lines(`held/${day(0)}.remaining.csv`)).toHaveLength(1);
    lake.remove(`published/${day(0)}.csv`);
    lake.publish([]);
    expect(lake.ready()).toEqual([day(1)]);
    expect(lake.publish(first).status).toBe(0);
    expect(lake.lines(`published/${day(0)}.csv`)).toHaveLength(6);
    expect(lake.list("held")).toEqual([`${day(0)}.dropped.csv`]);
  });
});

test("a period of over 4 GB is read to its end", async () => {
  const { path } = folderWith({ "large.csv": "", "next.csv": "next\n" });
  truncateSync(path("large.csv"), 2 ** 32);
  appendFileSync(path("large.csv"), "last\n");
  const rows = await arrivedRows(new Folder(path(".")), { columns: ["a", "b"], periods: {}, strays: {} }, [
    "large.csv",
    "next.csv",
  ]);
  expect(rows.size).toBe(4 + 2 ** 32 + 10);
  expect(new TextDecoder().decode(await rows.read(rows.size - 10, rows.size + 5))).toBe("last\nnext\n");
});
