import { expect, test, vi } from "vitest";
import { newestWins } from "./newest-wins.ts";

test("of the tasks asked for while one runs, only the newest runs next", async () => {
  const run = newestWins();
  const ran = [];
  for (const name of ["first", "second", "third"]) run(async () => void ran.push(name));
  expect(ran).toEqual(["first"]);
  await vi.waitFor(() => expect(ran).toEqual(["first", "third"]));
});
