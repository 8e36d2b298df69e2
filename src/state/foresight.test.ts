import { expect, test } from "vitest";
import { Foresight } from "./foresight.ts";

function foresightOf(reply = ({ value }) => ({ of: value })) {
  const asked = [];
  const ask = async (question) => {
    asked.push(question.value);
    return reply(question);
  };
  return { asked, foresight: new Foresight({ step: 0.01, max: 0.1, questionAt: (value) => ({ value }) }, ask, 2) };
}

test("the stops in the thumb's way come first, each once, and none off the track", async () => {
  const { asked, foresight } = foresightOf();
  foresight.moveTo(0.05);
  foresight.moveTo(0.04);
  await Promise.all([foresight.lookAhead(), foresight.lookAhead()]);
  expect(asked).toEqual([0.03, 0.02, 0.01, 0, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]);
});

test("a summary is given only for the very question that it answers", async () => {
  const { foresight } = foresightOf();
  foresight.moveTo(0.04);
  await foresight.lookAhead();
  foresight.moveTo(0.07);
  expect(foresight.summaryFor({ value: 0.07 })).toEqual({ of: 0.07 });
  expect(foresight.summaryFor({ value: 0.07, context: "Other" })).toBeUndefined();
});

test("nothing more is asked after a failure, or once the drag has ended", async () => {
  const [failing, ended] = [foresightOf(() => undefined), foresightOf()];
  const done = [failing, ended].map(({ foresight }) => {
    foresight.moveTo(0);
    return foresight.lookAhead();
  });
  ended.foresight.end();
  await Promise.all(done);
  expect([failing.asked.length, ended.asked.length]).toEqual([2, 2]);
});
