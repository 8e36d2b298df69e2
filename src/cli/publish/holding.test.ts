import { statSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { day, lakeWith, linesOf } from "../../testing/lake.ts";
import { recordVerdicts } from "./ledger-rules.ts";

vi.setConfig({ testTimeout: 60_000 });
const steady = (days, rows = 50) => Array(days).fill(rows);

describe("a step", () => {
  const FILL = [{ op: "fill", column: "qty", method: "median" }];
  const words = (number) => steady(20).map((_, row) => `${day(number)},w${row},${row === 0 ? "" : `box ${row}`}`);

  test("that fails in one period holds it with the reason, until the recipe is mended", () => {
    const lake = lakeWith({}, FILL);
    expect(lake.publish([...linesOf([20]), ...words(1)]).status).toBe(1);
    expect(JSON.parse(lake.read(`held/${day(1)}.reasons.json`))).toMatchObject({
      reasons: ["step"],
      verdict: expect.stringMatching(/Step 1 .*cannot run/),
    });
    expect(lake.lines(`held/${day(1)}.csv`)).toEqual(words(1));
    expect(lake.publish(linesOf([20], 2))).toMatchObject({
      status: 0,
      warnings: { "step-failed": expect.stringContaining(day(1)) },
    });
    expect(lake.ready()).toEqual([day(0), day(2)]);
    lake.setRecipe({});
    lake.publish(linesOf([20], 3));
    expect([lake.ready().length, lake.list("held")]).toEqual([4, []]);
  });

  test("that names an unknown column stops the run", () => {
    const { status, stderr } = lakeWith({}, [{ ...FILL[0], column: "qtty" }]).publish(linesOf([5]));
    expect([status, stderr]).toEqual([2, expect.stringContaining("qtty")]);
  });
});

describe("a far date", () => {
  test("ahead is held, a skipped day still fails, and --accept releases it", () => {
    const lake = lakeWith();
    const stray = linesOf([1], 45);
    lake.publish(linesOf(steady(14)));
    expect(lake.publish([...linesOf([50], 14), ...stray])).toMatchObject({
      status: 1,
      warnings: { "stray-period": expect.stringContaining(`--accept ${day(45)}`) },
    });
    expect(lake.list("held")).toEqual([`stray-${day(45)}.csv`]);
    expect([15, 17].map((number) => lake.publish(linesOf([50], number)).status)).toEqual([0, 1]);
    lake.publish([], `--accept ${day(45)}`);
    expect(lake.lines(`published/${day(45)}.csv`)).toEqual(stray);
    expect(lake.list("held")).not.toContain(`stray-${day(45)}.csv`);
  });

  test("in a first delivery makes one file, also where a period has one row", () => {
    const lake = lakeWith({ every: "hour" });
    const hours = [10, 11, 12, 13].map((hour) => `${day(0)} ${hour}:00,a,1`);
    lake.publish([...hours, `${day(-365)} 10:00,b,1`]);
    expect([lake.ready().length, lake.list("held")]).toEqual([4, [`stray-${day(-365)}T1000+0000.csv`]]);
  });

  test.for([50, 1])("is no stray when a feed of %i rows a day resumes", (rows) => {
    const lake = lakeWith();
    lake.publish(linesOf(steady(14, rows)));
    expect(lake.publish(linesOf([rows], 60)).warnings).not.toHaveProperty("stray-period");
    expect(lake.ready()).toContain(day(60));
  });

  test("joins its period when the feed reaches it", () => {
    const lake = lakeWith();
    lake.publish(linesOf(steady(14)));
    expect(lake.publish(linesOf([2], 40)).warnings).toHaveProperty("stray-period");
    lake.publish(linesOf([50], 41));
    expect(lake.lines(`held/${day(40)}.csv`)).toEqual(linesOf([2], 40));
    expect(lake.list("held").filter((name) => name.startsWith("stray"))).toEqual([]);
  });
});

describe("--replace", () => {
  const straggler = [...linesOf([1], 0, "late"), ...linesOf([30], 1, "new")];

  test.for([
    { flags: "", rows: 31 },
    { flags: `--replace --shrink ${day(0)}`, rows: 1 },
  ])("leaves a straggler's day alone, which then has $rows rows with $flags", ({ flags, rows }) => {
    const lake = lakeWith();
    lake.publish(linesOf([30, 30]));
    expect(lake.publish(straggler, "--replace")).toMatchObject({
      status: 1,
      warnings: { "replace-refused": expect.any(String) },
    });
    expect(lake.lines(`published/${day(0)}.csv`)).toEqual(linesOf([30]));
    expect(lake.lines(`held/${lake.list("held")[0]}`)).toEqual([straggler[0]]);
    expect(lake.publish(straggler, flags).status).toBe(0);
    expect(lake.lines(`published/${day(0)}.csv`)).toHaveLength(rows);
    expect(lake.lines(`published/${day(1)}.csv`)).toEqual(straggler.slice(1));
    expect(lake.list("held")).toEqual([]);
  });

  test("with a cumulative export stores each period once, and writes only those that changed", () => {
    const lake = lakeWith();
    const identity = () => statSync(lake.path(`published/${day(0)}.ready.json`)).mtimeMs;
    lake.publish(linesOf([9, 5]), "--replace");
    const first = identity();
    for (const counts of [
      [9, 9, 5],
      [9, 9, 9, 5],
    ])
      lake.publish(linesOf(counts), "--replace");
    expect([lake.parts().length, identity()]).toEqual([4, first]);
    expect(lake.lines(`published/${day(2)}.csv`)).toHaveLength(9);
  });
});

describe("a period held for its volume", () => {
  const PASS = { period: day(5), expected: 20, low: 10, high: 30, status: "pass", reasons: [] };
  function statusAfter(entry, accepted, fresh = PASS) {
    const verdict = { ...PASS, status: "fail", reasons: ["volume"] };
    const ledger = { periods: { [day(5)]: { verdict, isWritten: true, ...entry } } };
    recordVerdicts(ledger, [fresh], { column: "at", accepted });
    return ledger.periods[day(5)].verdict.status;
  }

  test("stays held when the audit changes its mind", () => {
    expect(statusAfter({})).toBe("fail");
    expect(statusAfter({}, [], { ...PASS, status: "pending" })).toBe("fail");
    expect(statusAfter({}, [{ period: day(5), every: "week" }])).toBe("fail");
    expect(statusAfter({ level: day(1) }, [{ period: day(1), newLevel: true }])).toBe("fail");
  });

  test("is released by hand", () => {
    expect(statusAfter({ isAcceptedByHand: true })).toBe("pass");
    expect(statusAfter({}, [{ period: day(5) }])).toBe("pass");
    expect(statusAfter({}, [{ period: day(4), newLevel: true }])).toBe("pass");
  });

  test("is released by new rows, and not by a laxer audit", () => {
    const lake = lakeWith();
    lake.publish(linesOf([...steady(21, 100), 20]));
    lake.setRecipe({ maxDeviations: 50 });
    lake.publish(linesOf([100], 22));
    expect(lake.ready()).not.toContain(day(21));
    lake.publish(linesOf([80], 21, "late"));
    expect(lake.ready()).toContain(day(21));
  });
});

test("with a count column, records are kept and counts are judged, also by a rebuilt ledger", () => {
  const lake = lakeWith({ countColumn: "qty", minRows: 10 });
  lake.publish([`${day(0)},a,40`, `${day(0)},b,2`]);
  const old = lake.read("lacuna.json");
  lake.publish([`${day(1)},a,0`, `${day(2)},a,7`]);
  expect(lake.lines(`held/${day(1)}.csv`)).toEqual([`${day(1)},a,0`]);
  for (const name of ["lacuna.json", ".lacuna/ledger.json"]) lake.write(name, old);
  lake.publish([`${day(2)},b,35`]);
  expect(JSON.parse(lake.read(`published/${day(2)}.ready.json`))).toMatchObject({ rows: 2, arrivedRows: 42 });
  expect(lake.list("held").filter((name) => name.includes("dropped"))).toEqual([]);
});
