import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../testing/command.ts";
import { ownedName } from "./processes.ts";

test("a run removes the .part files of killed runs, and none of a live one", () => {
  const folder = folderWith({ "in.csv": "a,b\n1,2\n", "mine.part": "" });
  const ended = spawnSync(process.execPath, ["-e", ""]).pid;
  const [live, killed, elsewhere, old] = [
    ownedName(),
    ownedName().replace(`_${process.pid}_`, `_${ended}_`),
    `0123456789ab_${ended}_${randomUUID()}`,
    randomUUID(),
  ].map((name) => `.lacuna-${name}.part`);
  for (const name of [live, killed, elsewhere, old]) writeFileSync(folder.path(name), "half");
  for (const name of [live, old, "mine.part"]) utimesSync(folder.path(name), 0, 0);
  expect(folder.run("clean in.csv --out out.csv").status).toBe(0);
  expect(folder.list()).toEqual([live, elsewhere, "in.csv", "mine.part", "out.csv"].toSorted());
});
