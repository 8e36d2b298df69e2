import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, closeSync, linkSync, lstatSync, openSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { onPosix } from "../../testing/platform.ts";

const DATA = "id,city\r\n1,Lima\r\n2,\r\n";
const FILES = { "data.csv": DATA, "r.json": recipeText({ steps: [{ op: "dropRows", below: 1 }] }) };
const CLEAN = "clean data.csv --recipe r.json";

test("writes kept and rejected rows, each in the format of its name", () => {
  const { run, read, list } = folderWith(FILES);
  const { status, stdout } = run(`${CLEAN} --out out.csv --rejected bad.tsv --json`);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    rowsIn: 2,
    rowsOut: 1,
    filled: 0,
    scoreBefore: 0.75,
    scoreAfter: 1,
    warnings: [],
  });
  expect([read("out.csv"), read("bad.tsv")]).toEqual(["id,city\r\n1,Lima\r\n", "id\tcity\n2\t\n"]);
  expect(list()).toEqual(["bad.tsv", "data.csv", "out.csv", "r.json"]);
});

test("trims, and reports and logs what that changed beside what was filled", () => {
  const steps = [{ op: "trim" }, { op: "fill", column: "city", method: "mode" }];
  const { run, read } = folderWith({
    "data.csv": 'id,city\r\n1,Lima \r\n"2",Lima\r\n3,\u200B\r\n',
    "r.json": recipeText({ steps }),
  });
  expect(JSON.parse(run(`${CLEAN} --out out.csv --changes log.csv --json`).stdout)).toMatchObject({
    guessed: 1,
    changed: 1,
    filled: 1,
    warnings: [],
  });
  expect(read("out.csv")).toBe('id,city\r\n1,Lima\r\n"2",Lima\r\n3,Lima\r\n');
  expect(read("log.csv")).toBe('row,column,old,new,method\n1,city,"Lima ",Lima,trim\n3,city,\u200B,Lima,mode\n');
  expect(run(`${CLEAN} --out out.csv`).stdout).toContain("Changed 1 cell\nFilled 1 cell (1 guessed)\n");
});

test.runIf(onPosix)("replaces an earlier output through its link, and keeps its permissions", () => {
  const { run, read, path } = folderWith({ ...FILES, "old.csv": "old" });
  chmodSync(path("old.csv"), 0o660);
  symlinkSync("old.csv", path("out.csv"));
  expect(run("clean - --out out.csv", { input: DATA }).stdout).toContain("Kept 2 of 2 rows in out.csv");
  expect([read("old.csv"), statSync(path("old.csv")).mode & 0o777]).toEqual([DATA, 0o660]);
  expect(lstatSync(path("out.csv")).isSymbolicLink()).toBe(true);
});

describe("never replaces its input", () => {
  test
    .runIf(onPosix)
    .each([
      "--out ./data.csv",
      "--out soft.csv",
      "--out hard.csv",
      "--out here/data.csv",
      "--out out.csv --rejected r.json",
      "--out out.csv --rejected here/out.csv",
    ])("with %s", (outputs) => {
    const { run, read, path, list } = folderWith(FILES);
    symlinkSync("data.csv", path("soft.csv"));
    symlinkSync(".", path("here"));
    linkSync(path("data.csv"), path("hard.csv"));
    const before = list();
    expect(run(`${CLEAN} ${outputs}`)).toMatchObject({ status: 2, stderr: expect.stringContaining("the same file") });
    expect([read("data.csv"), read("r.json"), list()]).toEqual([DATA, FILES["r.json"], before]);
  });

  test("when that comes through standard input", () => {
    const { run, read, path } = folderWith(FILES);
    const input = openSync(path("data.csv"), "r");
    const { status } = run("clean - --recipe r.json --out data.csv", { stdio: [input, "pipe", "pipe"] });
    closeSync(input);
    expect([status, read("data.csv")]).toEqual([2, DATA]);
  });
});

describe("leaves nothing half written", () => {
  test.each([
    ["--rejected nowhere/bad.csv", "Cannot write nowhere/bad.csv"],
    ["--rejected nowhere/", "needs a file name"],
    ["--rejected=", "needs a file name"],
    ["--rejected -", "needs a file name"],
    ["--rejected .", "it is a folder"],
    ["--rejected bad.pdf", 'cannot write ".pdf"'],
  ])("when %s fails", (rejected, message) => {
    const { run, read, list } = folderWith({ ...FILES, "out.csv": "old" });
    expect(run(`${CLEAN} --out out.csv ${rejected}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect([read("out.csv"), list()]).toEqual(["old", ["data.csv", "out.csv", "r.json"]]);
  });

  test.runIf(onPosix)("when it is interrupted as it copies its input", async () => {
    const { start, list } = folderWith({});
    const child = start("clean - --out out.csv");
    // More than a pipe holds, so the write ends only once the command is copying it.
    await new Promise((resolve) => child.stdin.write(DATA.repeat(100_000), resolve));
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(list()).toEqual([]);
  });

  test.runIf(onPosix)("when it is interrupted between two outputs", async () => {
    const { start, list, path } = folderWith(FILES);
    // Nobody reads this pipe, so the command waits there.
    execFileSync("mkfifo", [path("bad.csv")]);
    const child = start(`${CLEAN} --out out.csv --rejected bad.csv`);
    await vi.waitFor(() => expect(list()).toHaveLength(4), 20_000);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(list()).toEqual(["bad.csv", "data.csv", "r.json"]);
  });
});
