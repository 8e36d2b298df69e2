import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { openEngine } from "../library/index.ts";
import { COMMAND, folderWith, recipeText } from "../testing/command.ts";
import { onPosix } from "../testing/platform.ts";
import { range } from "../testing/property.ts";

function treeWith(files: Record<string, string>) {
  const folder = folderWith({});
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(folder.path(name)), { recursive: true });
    writeFileSync(folder.path(name), content);
  }
  return folder;
}

test.runIf(onPosix)("a folder may have more files than a process may have open", () => {
  const parts = range(300).map((n) => [`in/p${n}`, n % 2 ? `{"id":${n},"v":"é"}\n` : `id,v\n${n},é\n`]);
  const { path, read } = treeWith({ ...Object.fromEntries(parts), "in/_SUCCESS": "", "in/.p1.crc": "x" });
  const script = 'ulimit -n 100 && exec "$0" "$1" clean in --out all.csv';
  expect(spawnSync("sh", ["-c", script, process.execPath, COMMAND], { cwd: path(".") }).status).toBe(0);
  expect(read("all.csv")).toBe(
    `id,v\n${range(300)
      .map((n) => `${n},é\n`)
      .join("")}`,
  );
});

test("no output replaces a file of the folder, and a table with a log is refused", () => {
  const { run } = treeWith({
    "in/a.csv": "id\n1\n",
    "ice/data/a.csv": "id\n1\n",
    "ice/metadata/v1.metadata.json": "{}",
  });
  expect(run("clean in --out in/a.csv").stderr).toContain("same file as the input");
  expect(run("score ice").stderr).toContain("an Iceberg table");
});

test("the library takes folders, paths and blobs as one table", async () => {
  const { path } = treeWith({ "in/day=1/a.csv": "id,v\nx,1\n", "in/day=2/a.csv": "id,v\ny,\n" });
  const engine = await openEngine([path("in"), new File(["id,v,day\nz,3,3\n"], "late.csv")]);
  const { files } = await engine.score();
  await engine.close();
  expect(files.map(({ name, mean }) => `${name} ${mean.toFixed(2)}`)).toEqual([
    "day=1/a.csv 1.00",
    "day=2/a.csv 0.67",
    "late.csv 1.00",
  ]);
});

test("publish takes new columns when told to, and a period's earlier rows gain empty cells", () => {
  const { run, read } = treeWith({
    "r.json": recipeText({ audit: { column: "day" } }),
    "a.csv": "day,v\n2024-01-01,1\n2024-01-02,2\n",
    "b.csv": "day,v\n2024-01-02,3,stray\n2024-01-02,4\n",
    "wide.csv": "note,day,v\nx,2024-01-02,5\n",
  });
  const publish = (rest) => run(`publish --recipe r.json --to out ${rest}`);
  expect(publish("a.csv b.csv").status).toBe(0);
  expect(publish("wide.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("--add-columns") });
  expect(publish("wide.csv --add-columns").status).toBe(0);
  expect(read("out/published/2024-01-01.csv")).toBe("day,v\n2024-01-01,1\n");
  expect(read("out/published/2024-01-02.csv")).toBe(
    "day,v,note\n2024-01-02,2,\n2024-01-02,3,,stray\n2024-01-02,4,\n2024-01-02,5,x\n",
  );
  expect(JSON.parse(run("score out/published --json").stdout).rows).toBe(5);
});

test("a folder's README and empty parts are named and left out, but a file of an unknown kind is read", async () => {
  const { run, path } = treeWith({
    "in/part-0": "",
    "in/part-1": "id\n1\n",
    "in/part-2.dat": "id\n2\n",
    "in/README.md": "# Notes",
    "none/part-0": "",
  });
  const messages = ["Left out as not data: README.md.", "Left out as empty: part-0."];
  const expected = { rows: 2, warnings: messages.map((message) => ({ message })) };
  expect(JSON.parse(run("score in --json").stdout)).toMatchObject(expected);
  const engine = await openEngine(path("in"));
  expect(await engine.score()).toMatchObject(expected);
  await engine.close();
  expect(run("score none")).toMatchObject({ status: 2, stderr: expect.stringContaining(messages[1]) });
  expect(run("score in/part-0 in/part-1").status).toBe(2);
});
