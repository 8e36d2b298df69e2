import { appendFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../testing/command.ts";
import { openInput } from "./input.ts";

test.each([
  ["grows", (path) => appendFileSync(path, "3,4\n")],
  ["shrinks", (path) => truncateSync(path, 2)],
])("a file that %s after it is opened is not read on", async (_, change) => {
  const path = folderWith({ "data.csv": "a,b\n1,2\n" }).path("data.csv");
  const source = await openInput(path);
  expect(Buffer.from(await source.read(4, 99)).toString()).toBe("1,2\n");
  change(path);
  await expect(source.read(4, 99)).rejects.toMatchObject({ code: "file-changed" });
});
