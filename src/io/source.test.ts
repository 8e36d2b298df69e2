import { describe, expect, test } from "vitest";
import { Engine } from "../engine/engine.ts";
import { memorySink } from "../testing/bytes.ts";
import { range } from "../testing/property.ts";
import { plainRecipe } from "../testing/tables.ts";

const request = { recipe: plainRecipe() };
const text = `a,b\n${range(60_000)
  .map((row) => `${row},${row % 4 ? "some text to pass a chunk" : ""}\n`)
  .join("")}`;
const whole = { part: "kept", format: "same" };

/** A blob whose slices can be made to misbehave, as a browser's do. */
class FaultyBlob extends Blob {
  fault = {};

  slice(start, end) {
    return Object.assign(super.slice(start, end), this.fault);
  }
}

const withoutByob = { stream: () => new ReadableStream() };
const unreadable = () => Promise.reject(new DOMException("", "NotReadableError"));

test.each([
  ["the reusing reader", {}],
  ["the fallback reader", withoutByob],
])("%s gives every byte of a file of several chunks", async (_, fault) => {
  const engine = new Engine(Object.assign(new FaultyBlob([text]), { fault }));
  expect(await engine.query("describe", request)).toMatchObject({ rows: 60_000, missingCells: 15_000 });
  const sink = memorySink();
  await engine.query("write", { ...request, ...whole }, { write: (bytes) => sink.write(bytes) });
  expect(sink.bytes().equals(Buffer.from(text))).toBe(true);
});

describe("a file that changed after it was opened is named as the cause", () => {
  const changed = { code: "file-changed", message: expect.stringContaining("changed, moved or deleted") };

  async function openedThen(fault) {
    const blob = new FaultyBlob(["a,b\n1,2\n"]);
    const engine = new Engine(blob);
    await engine.query("describe", request);
    blob.fault = fault;
    return engine;
  }

  test.each([
    ["fails", { arrayBuffer: unreadable }],
    ["comes back short", { arrayBuffer: async () => new ArrayBuffer(1) }],
  ])("when a read of rows %s", async (_, fault) => {
    const engine = await openedThen(fault);
    await expect(engine.query("cells", { ...request, rows: [0], columns: [0] })).rejects.toMatchObject(changed);
  });

  test.each([
    ["fails", unreadable],
    ["ends early", (controller) => (controller.close(), controller.byobRequest.respond(0))],
  ])("when a stream %s", async (_, pull) => {
    const engine = await openedThen({ stream: () => new ReadableStream({ type: "bytes", pull }) });
    await expect(
      engine.query("write", { ...request, ...whole }, { write: (bytes) => memorySink().write(bytes) }),
    ).rejects.toMatchObject(changed);
  });
});
