import { expect, test } from "vitest";
import { SliderPrefetcher } from "./slider-prefetcher.ts";

function prefetcherOf(reply = ({ value }) => ({ of: value })) {
  const asked = [];
  const ask = async (request) => {
    asked.push(request.value);
    return reply(request);
  };
  return {
    asked,
    prefetcher: new SliderPrefetcher({ step: 0.01, max: 0.1, requestAt: (value) => ({ value }) }, ask, 2),
  };
}

test("the stops in the thumb's way come first, each once, and none off the track", async () => {
  const { asked, prefetcher } = prefetcherOf();
  prefetcher.moveTo(0.05);
  prefetcher.moveTo(0.04);
  await Promise.all([prefetcher.prefetch(), prefetcher.prefetch()]);
  expect(asked).toEqual([0.03, 0.02, 0.01, 0, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]);
});

test("the stops that Page Up, Page Down, Home and End jump to come last", async () => {
  const asked = [];
  const ask = async ({ value }) => asked.push(value);
  const prefetcher = new SliderPrefetcher({ step: 0.01, max: 5, requestAt: (value) => ({ value }) }, ask, 2);
  prefetcher.moveTo(2);
  await prefetcher.prefetch();
  expect(asked.slice(48)).toEqual([2.5, 1.5, 0, 5]);
});

test("scores are given only for the very request that they belong to", async () => {
  const { prefetcher } = prefetcherOf();
  prefetcher.moveTo(0.04);
  await prefetcher.prefetch();
  prefetcher.moveTo(0.07);
  expect(prefetcher.scoresFor({ value: 0.07 })).toEqual({ of: 0.07 });
  expect(prefetcher.scoresFor({ value: 0.07, context: "Other" })).toBeUndefined();
});

test("nothing more is asked after a failure, or once the drag has ended", async () => {
  const [failing, ended] = [prefetcherOf(() => undefined), prefetcherOf()];
  const done = [failing, ended].map(({ prefetcher }) => {
    prefetcher.moveTo(0);
    return prefetcher.prefetch();
  });
  ended.prefetcher.end();
  await Promise.all(done);
  expect([failing.asked.length, ended.asked.length]).toEqual([2, 2]);
});
