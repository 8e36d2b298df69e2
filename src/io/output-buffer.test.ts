import { expect, test } from "vitest";
import { memorySink } from "../testing/bytes.ts";
import { OutputBuffer } from "./output-buffer.ts";

test("keeps short and long pieces in order across flushes", async () => {
  const sink = memorySink();
  const out = new OutputBuffer(sink);
  const pieces = [3, 5e6, 0, 48, 49, 4.5e6, 1].map((length, at) => Buffer.alloc(length, at));
  for (const piece of pieces) {
    out.append(piece);
    await out.flushIfFull();
  }
  await out.close();
  expect(sink.bytes().equals(Buffer.concat(pieces))).toBe(true);
});

test("a write that fails in the background fails the close", async () => {
  const out = new OutputBuffer({ write: () => Promise.reject(new Error("disk full")) });
  out.append(new Uint8Array(5e6));
  await out.flushIfFull();
  await expect(out.close()).rejects.toThrow("disk full");
});
