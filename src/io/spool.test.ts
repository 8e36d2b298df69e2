import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../testing/property.ts";
import { memoryThenBlobs } from "./spool.ts";

const writes = fc.array(fc.record({ to: fc.nat(1), bytes: fc.uint8Array({ maxLength: 12 }) }), { maxLength: 10 });

test("spools that share their memory give back what was written, whether it fitted or not", () =>
  forAll(fc.tuple(writes, fc.nat(60), fc.nat(20), fc.nat(40)), async ([all, room, start, length]) => {
    const makeSpool = memoryThenBlobs(room);
    const spools = [await makeSpool(), await makeSpool()];
    for (const { to, bytes } of all) {
      const lent = bytes.slice();
      await spools[to].write(lent);
      lent.fill(0);
    }
    for (const [at, spool] of spools.entries()) {
      const written = all.filter(({ to }) => to === at).flatMap(({ bytes }) => [...bytes]);
      const source = await spool.finish();
      expect(source.size).toBe(written.length);
      expect([...(await source.read(start, start + length))]).toEqual(written.slice(start, start + length));
    }
  }));
