import { gunzipSync, gzipSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll } from "../../testing/property.ts";
import { blobSpool } from "../spool.ts";
import { gunzip } from "./gzip.ts";

const PIECE_BYTES = 2 ** 16;

async function unpacked(...parts) {
  const source = await gunzip(memorySource(Buffer.concat(parts)), blobSpool, UNWATCHED);
  return Buffer.from(await source.read(0, source.size)).toString();
}

test("reads joined members, wherever one ends", async () => {
  const overhead = gzipSync("a".repeat(PIECE_BYTES - 30), { level: 0 }).length - (PIECE_BYTES - 30);
  for (const shift of [-2, -1, 0, 1]) {
    const first = "a".repeat(PIECE_BYTES - overhead + shift);
    expect(await unpacked(gzipSync(first, { level: 0 }), gzipSync("end"))).toBe(`${first}end`);
  }
});

test("passes over padding", async () => {
  expect(await unpacked(gzipSync("a,b\n"), Buffer.alloc(3 * PIECE_BYTES))).toBe("a,b\n");
});

/** Like a browser's: it hands on some of the first member, and fails if anything follows that. */
function StrictStream() {
  const pieces = [];
  return new TransformStream({
    transform: (piece) => void pieces.push(piece),
    async flush(controller) {
      const packed = Buffer.concat(pieces);
      const { buffer, engine } = inflateRawSync(packed.subarray(10), { info: true });
      if (engine.bytesWritten + 18 === packed.length) return controller.enqueue(gunzipSync(packed));
      if (buffer.length > 1) controller.enqueue(buffer.subarray(0, buffer.length >> 1));
      await new Promise(setImmediate);
      throw new TypeError("Junk found after end of compressed data.");
    },
  });
}

test("reads every member, with the platform's decompressor or without it", async () => {
  onTestFinished(() => vi.unstubAllGlobals());
  const members = fc.array(fc.tuple(fc.string(), fc.constantFrom(0, 0, 1, 512)), { minLength: 1, maxLength: 3 });
  for (const stream of [DecompressionStream, StrictStream]) {
    vi.stubGlobal("DecompressionStream", stream);
    await forAll(
      members,
      async (given) => {
        const parts = given.flatMap(([text, zeros]) => [gzipSync(text), Buffer.alloc(zeros)]);
        expect(await unpacked(...parts)).toBe(given.map(([text]) => text).join(""));
        await expect(unpacked(...parts, Buffer.from("junk"))).rejects.toThrow("damaged");
      },
      40,
    );
  }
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
