import { expect, test, vi } from "vitest";
import { Lane } from "./lane.ts";

test("of the tasks asked for while a quick one runs, only the newest runs next", async () => {
  const [lane, ran] = [new Lane(), []];
  for (const name of ["first", "second", "third"]) lane.run(async () => void ran.push(name));
  expect(ran).toEqual(["first"]);
  await vi.waitFor(() => expect(ran).toEqual(["first", "third"]));
});

test("with room for two, the second starts at once, and a task that needs to be alone waits for both", async () => {
  const [lane, ran] = [new Lane(), []];
  for (const name of ["first", "second", "third"]) lane.run(async () => void ran.push(name), 2);
  lane.run(async () => void ran.push("alone"));
  expect(ran).toEqual(["first", "second"]);
  await vi.waitFor(() => expect(ran).toEqual(["first", "second", "alone"]));
});

test("a task is cancelled for a newer one as soon as it turns out to be slow", () => {
  const [lane, started] = [new Lane(), []];
  const endless = (signal, markSlow) => new Promise(() => started.push({ signal, markSlow }));
  const aborted = () => started.map(({ signal }) => signal.aborted);
  lane.run(endless);
  lane.run(endless);
  expect(aborted()).toEqual([false]);
  started[0].markSlow();
  expect(aborted()).toEqual([true, false]);
  started[1].markSlow();
  lane.run(endless);
  expect(aborted()).toEqual([true, true, false]);
});
