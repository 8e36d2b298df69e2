import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { blobSpool } from "../spool.ts";
import { gunzip, PUSH_BYTES } from "./gzip.ts";

async function unpacked(...parts) {
  const source = await gunzip(memorySource(Buffer.concat(parts)), blobSpool, UNWATCHED);
  return Buffer.from(await source.read(0, source.size)).toString();
}

test("reads joined members, wherever one ends", async () => {
  const overhead = gzipSync("x", { level: 0 }).length - 1;
  for (const shift of [-2, -1, 0, 1]) {
    const first = "a".repeat(PUSH_BYTES - overhead + shift);
    expect(await unpacked(gzipSync(first, { level: 0 }), gzipSync("end"))).toBe(`${first}end`);
  }
});

test("passes over padding", async () => {
  expect(await unpacked(gzipSync("a,b\n"), Buffer.alloc(3 * PUSH_BYTES))).toBe("a,b\n");
});

test("refuses a file that is cut off or damaged", async () => {
  const whole = gzipSync("id,n\n1,2\n".repeat(100));
  await expect(unpacked(whole.subarray(0, -3))).rejects.toThrow("cut off");
  await expect(unpacked(whole, whole.subarray(0, 20))).rejects.toThrow("cut off");
  await expect(unpacked(whole.with(-6, whole.at(-6) ^ 1))).rejects.toThrow("damaged");
});

test("refuses a bomb long before its end", async () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, "a"));
  let written = 0;
  const counting = async () => ({
    write: async (bytes) => void (written += bytes.length),
    finish: async () => memorySource(""),
  });
  await expect(gunzip(memorySource(Buffer.concat(Array(600).fill(member))), counting, UNWATCHED)).rejects.toThrow(
    "250 times",
  );
  expect(written).toBeLessThan(2 ** 29);
});
