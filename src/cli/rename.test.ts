import { rename as renameOnce } from "node:fs/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { fileError } from "./file-errors.ts";
import { rename } from "./rename.ts";

vi.mock("node:fs/promises", () => ({ rename: vi.fn<typeof renameOnce>() }));
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
beforeEach(() => void renameOnce.mockReset());

const failure = (code) => Object.assign(new Error(code), { code, syscall: "rename" });

test("on Windows, a rename is tried again until the file is free", async () => {
  for (const code of ["EPERM", "EBUSY", "EACCES"]) renameOnce.mockRejectedValueOnce(failure(code));
  await rename("a", "b", "win32");
  expect(renameOnce.mock.calls).toEqual(Array.from({ length: 4 }, () => ["a", "b"]));
});

test.each([
  ["win32", "EPERM", 10],
  ["win32", "ENOENT", 1],
  ["linux", "EPERM", 1],
])("on %s, a lasting %s is reported after %i attempts", async (platform, code, attempts) => {
  renameOnce.mockRejectedValue(failure(code));
  await expect(rename("a", "b", platform)).rejects.toMatchObject({ code });
  expect(renameOnce).toHaveBeenCalledTimes(attempts);
});

test("a file that stays open is to be closed", () => {
  expect(fileError("write", "out.csv", failure("EPERM"), "win32").message).toContain("Close it");
  expect(fileError("write", "out.csv", failure("EPERM"), "linux").message).toContain("permission was denied");
});
