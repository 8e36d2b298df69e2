import { expect, test, vi } from "vitest";
import { newestWins } from "./newest-wins.ts";

test("of the tasks asked for while one runs, only the newest runs next", async () => {
  const run = newestWins();
  const ran = [];
  for (const name of ["first", "second", "third"]) run(async () => void ran.push(name));
  expect(ran).toEqual(["first"]);
  await vi.waitFor(() => expect(ran).toEqual(["first", "third"]));
});

test("with room for two, the second starts at once, and a task that needs to be alone waits for both", async () => {
  const run = newestWins();
  const ran = [];
  for (const name of ["first", "second", "third"]) run(async () => void ran.push(name), 2);
  run(async () => void ran.push("alone"));
  expect(ran).toEqual(["first", "second"]);
  await vi.waitFor(() => expect(ran).toEqual(["first", "second", "alone"]));
});
