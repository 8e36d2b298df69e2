import fc from "fast-check";
import { expect, test } from "vitest";
import { UNWATCHED } from "../core/job.ts";
import { forAll, range } from "../testing/property.ts";
import { Reorderer } from "./reorder.ts";

test("records come back by position from any number of runs, as often as they are asked for", () =>
  forAll(fc.array(fc.tuple(fc.nat(), fc.string()), { maxLength: 40, size: "max" }), async (records) => {
    const order = range(records.length).toSorted((a, b) => records[a][0] - records[b][0]);
    const reorderer = new Reorderer(records.length, { bytes: 20, records: 4 });
    for (const [at, [, text]] of records.entries()) {
      reorderer.addText(order.indexOf(at), text);
      await reorderer.flushIfFull();
    }
    for (const _ of range(2)) {
      const texts = [];
      for await (const batch of reorderer.texts(UNWATCHED)) texts.push(...batch);
      expect(texts).toEqual(order.map((at) => records[at][1]));
    }
  }));
