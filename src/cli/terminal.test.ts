import { expect, test, vi } from "vitest";
import { report } from "./terminal.ts";

const TEXT = "a\u001B[2J\u009B\u202E\u2066\u200F\u007Fb";

test("control and direction characters are replaced for people, and escaped in JSON", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  for (const json of [false, true]) report({ name: TEXT }, [], json, () => `${TEXT}\nשלום`);
  const [forPeople, json] = log.mock.calls.flat();
  log.mockRestore();
  expect(forPeople).toBe("a�[2J�����b\nשלום");
  expect([JSON.parse(json).name, /^[ -~\n]+$/.test(json)]).toEqual([TEXT, true]);
});
