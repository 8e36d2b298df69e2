import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { killedAt, lakeWith, linesOf } from "../../testing/lake.ts";

const sometimes = (arbitrary) => fc.option(arbitrary, { freq: 2, nil: undefined });
const action = fc.record({
  // Day 20 is a stray or a feed that resumes, by its size. A day that has rows gets late ones.
  first: fc.constantFrom(0, 0, 1, 1, 2, 3, 4, 5, 20),
  counts: fc.array(fc.constantFrom(1, 3, 12, 12, 25), { minLength: 1, maxLength: 3 }),
  replaces: fc.boolean(),
  resends: fc.option(fc.nat(), { freq: 2, nil: undefined }).map((at) => (at % 2 === 0 ? at / 2 : undefined)),
  killAt: sometimes(fc.integer({ min: 1, max: 45 })),
  older: sometimes(fc.record({ age: fc.nat(), withCopy: fc.boolean() })),
});

/** Each day's lines, by the rules in the manual. */
function applyTo(model, { lines, taken }, replaces) {
  for (const period of new Set(lines.map((line) => line.slice(0, 10)))) {
    const [had, own] = [model.get(period) ?? [], lines.filter((line) => line.startsWith(period))];
    if (replaces ? own.length < had.length / 10 : taken.has(period)) continue;
    model.set(period, replaces ? own : [...had, ...own]);
    taken.add(period);
  }
}

function linesByDay(lake) {
  const names = ["published", "held"].flatMap((part) => lake.list(part).map((name) => `${part}/${name}`));
  const lines = names.filter((name) => /\/(stray-)?[\d-]+\.csv$/.test(name)).flatMap(lake.lines);
  return new Map(lines.map((line) => [line.slice(0, 10), lines.filter((each) => each.startsWith(line.slice(0, 10)))]));
}

const RUNS = fc.sample(fc.array(action, { minLength: 12, maxLength: 12 }), {
  seed: Number(process.env.LACUNA_SEED ?? 1),
  numRuns: 3,
  unbiased: true,
});

test.for(RUNS.map((actions) => ({ actions })))(
  "no row is lost or doubled in sequence %#",
  { tags: "soak" },
  ({ actions }) => {
    const lake = lakeWith({ minRows: 4 });
    const [model, deliveries, ledgers] = [new Map(), [], []];
    for (const [step, { first, counts, replaces, resends, killAt, older }] of actions.entries()) {
      const delivery = deliveries[resends % deliveries.length] ?? {
        lines: linesOf(counts, first, `s${step}-`),
        taken: new Set(),
      };
      deliveries.push(delivery);
      const flags = replaces ? "--replace" : "";
      const ready = step > 0 ? lake.ready() : [];
      const restore = (name) => lake.write(name, ledgers[older.age % ledgers.length]);
      const isRestored = older && step > 0;
      if (isRestored && older.withCopy && !deliveries.slice(0, -1).includes(delivery)) restore(".lacuna/ledger.json");
      if (isRestored) restore("lacuna.json");
      if (killAt) {
        lake.publish(delivery.lines, flags, killedAt(killAt));
        if (existsSync(lake.path("published"))) lake.ready();
        if (isRestored) restore("lacuna.json");
      }
      const { status, stderr, warnings } = lake.publish(delivery.lines, flags);
      expect({ status, stderr }).toMatchObject({ status: expect.toBeOneOf([0, 1]) });
      expect(warnings).not.toHaveProperty("missing-part");
      applyTo(model, delivery, replaces);
      expect(linesByDay(lake)).toEqual(model);
      const untouched = ready.filter((period) => !delivery.taken.has(period));
      expect(lake.ready()).toEqual(expect.arrayContaining(untouched));
      // What is stored is what is in use, and refused rows are kept in sight.
      expect(
        lake
          .parts()
          .flatMap((name) => lake.read(`.lacuna/deliveries/${name}`).trimEnd().split("\n"))
          .toSorted(),
      ).toEqual([...model.values()].flat().toSorted());
      const refused = delivery.lines.filter((line) => !delivery.taken.has(line.slice(0, 10)));
      const aside = lake
        .list("held")
        .filter((name) => name.startsWith("refused"))
        .flatMap((name) => lake.lines(`held/${name}`));
      expect(aside).toEqual(expect.arrayContaining(refused));
      ledgers.push(lake.read("lacuna.json"));
    }
  },
);
