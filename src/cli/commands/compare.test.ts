import { mkdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { openEngine } from "../../library/index.ts";
import { folderWith, recipeText } from "../../testing/command.ts";

const FILES = {
  "old.csv": "id,fee,<b>\na,1.50,x\nb,2,x\nc,3,x\n",
  "new.csv": "id;fee;<b>\na;1,5;x\nc;9;\nd;4;x\n",
  "r.json": recipeText({ key: ["id"] }),
};

test("it explains the change, gates on it, and writes the changes and a page", () => {
  const { run, read } = folderWith(FILES);
  const { status, stdout } = run(
    "compare old.csv new.csv --recipe r.json --changes c.csv --html c.html --max-drop 0.1",
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^The score fell from 100.0% to 88.9% because of "<b>"[^]*−11.11 {2}<b>[^]*1 added, 1 removed, 1 changed/,
  );
  expect(read("c.csv")).toContain("c,changed,fee,3,9");
  expect(read("c.html")).toContain("&lt;b&gt;");
  expect(read("c.html")).not.toContain("<b>");
  expect(run("compare old.csv new.csv --max-drop 0.12").status).toBe(0);
});

test("a side may be a folder or a summary, whose key is then not used", () => {
  const { run, path } = folderWith({ ...FILES, "2.csv": "id,fee\nz,1\n" });
  run("score old.csv --recipe r.json --summary s.json");
  mkdirSync(path("may"));
  for (const name of ["new.csv", "2.csv"]) renameSync(path(name), path(`may/${name}`));
  expect(JSON.parse(run("compare s.json may --json").stdout)).toMatchObject({
    rows: { old: 3, new: 4 },
    keys: null,
    leftOut: [expect.stringContaining("summary")],
  });
});

test("the column of file names is no change", () => {
  const rows = `id,v\n${Array.from({ length: 40 }, (_, at) => `${at},x\n`).join("")}`;
  const recipe = recipeText({ read: { sourceColumn: "file" }, key: ["id"] });
  const { run } = folderWith({ "jan.csv": rows, "feb.csv": rows, "r.json": recipe });
  const { findings, keys } = JSON.parse(run("compare jan.csv feb.csv --recipe r.json --json").stdout);
  expect([findings, keys.unchanged]).toEqual([[], 40]);
});

test.each([
  ["old.csv new.csv --changes c.csv", /needs a key/],
  ["old.csv other.csv", /no column in common/],
  ["empty.csv new.csv", /empty\.csv: /],
  ["old.csv new.csv --html old.csv", /same file as the old delivery/],
])("compare %s is refused", (line, message) => {
  const { run } = folderWith({ ...FILES, "other.csv": "x,y\n1,2\n", "empty.csv": "" });
  expect(run(`compare ${line}`)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("the library gives what the command does, in either direction at once", async () => {
  const { run, path, read } = folderWith(FILES);
  const [old, next] = [await openEngine(path("old.csv")), await openEngine(path("new.csv"))];
  const pieces = [];
  const [result, back] = await Promise.all([
    old.compare(next, { key: ["id"], changes: (bytes) => pieces.push(Buffer.from(bytes)) }),
    next.compare(old, { html: true }),
    old.close(),
    next.close(),
  ]);
  const printed = JSON.parse(run("compare old.csv new.csv --key id --changes c.csv --json").stdout);
  expect(result).toEqual({ ...printed, warnings: expect.any(Array) });
  expect(Buffer.concat(pieces).toString()).toBe(read("c.csv"));
  expect(back.html).toContain("The score rose");
});
