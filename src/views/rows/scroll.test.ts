import fc from "fast-check";
import { expect, test } from "vitest";
import { offsetAfterScroll, ROW_HEIGHT_PX, scrollScale, scrollTopFor } from "./scroll.ts";

const VIEW = 500;

test("a list that fits scrolls one to one", () => {
  const scale = scrollScale(1000, VIEW);
  expect(scale).toEqual({ canvasHeight: 1000 * ROW_HEIGHT_PX, lastOffset: 1000 * ROW_HEIGHT_PX - VIEW, ratio: 1 });
  expect(offsetAfterScroll(scale, 0, 0, 12_345)).toBe(12_345);
});

test("in a list of any height, small moves are exact and the bar's ends are the list's", () => {
  const place = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(
      fc.integer({ min: 300_000, max: 2e9 }),
      place,
      fc.integer({ min: -300, max: 300 }),
      (rows, share, move) => {
        const scale = scrollScale(rows, VIEW);
        const offset = Math.round(share * scale.lastOffset);
        const [top, lastTop] = [scrollTopFor(scale, offset), scale.canvasHeight - VIEW];
        expect(scale.canvasHeight).toBeLessThan(17e6);
        expect([top === 0, top > lastTop - 1]).toEqual([offset === 0, offset === scale.lastOffset]);
        expect(offsetAfterScroll(scale, offset, top, top + move)).toBeCloseTo(
          Math.max(0, Math.min(offset + move, scale.lastOffset)),
          3,
        );
        expect(offsetAfterScroll(scale, offset, 0, lastTop)).toBe(scale.lastOffset);
      },
    ),
    { seed: 1 },
  );
});
