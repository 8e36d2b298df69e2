import { expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { Engine } from "../engine.ts";

const opened = (text) => new Engine(memorySource(text));
const audited = (text, audit) => opened(text).query("audit", { recipe: { version: 1, audit }, settings: audit });
const summarized = (text, audit) => opened(text).query("summaryFile", { recipe: { version: 1, audit } });

const COUNTED = { column: "day", countColumn: "N" };

test("a period's rows are the sum of its counts", async () => {
  const text = 'day,n\n2024-03-01,"1,200"\n2024-03-01,34\n2024-03-02,0\n2024-03-04,7.0\n';
  const { periods } = await audited(text, COUNTED);
  expect(periods.map(({ rows }) => rows)).toEqual([1234, 0, 0, 7]);
  expect(periods.map(({ records }) => records)).toEqual([2, 1, 0, 1]);
});

test("counts that cannot be used are warned of", async () => {
  const text = `day,n\n${["5", "", "-3", "many", "inf"].map((count) => `2024-03-01,${count}\n`).join("")}`;
  const { periods, warnings } = await audited(text, COUNTED);
  expect(periods).toMatchObject([{ rows: 5, records: 5 }]);
  expect(warnings.filter(({ code }) => code === "bad-counts").map(({ message }) => message)).toEqual([
    expect.stringMatching(/^1 row has no count in .n.*row 2\.$/),
    expect.stringMatching(/^1 row has a negative count.*row 3\.$/),
    expect.stringMatching(/^2 rows have a count that is no number.*row 4\.$/),
  ]);
});

test("a count column that the file lacks, or that a summary would need, is named", async () => {
  const text = "day,n\n2024-03-01,5\n";
  await expect(audited(text, { ...COUNTED, countColumn: "total" })).rejects.toThrow(/total.*this file lacks/);
  await expect(summarized(text, COUNTED)).rejects.toThrow("countColumn");
  await expect(audited(await summarized(text, { column: "day" }), COUNTED)).rejects.toThrow("countColumn");
});

test.each([
  { clocks: ["01:30", "02:30", "02:30", "03:30"], hours: ["01:00+02:00 1 1", "02:00+02:00 2 2", "03:00+01:00 1 1"] },
  {
    clocks: ["02:30+02:00", "03:30+01:00"],
    hours: ["02:00+02:00 1 1", "02:00+01:00 1 0", "03:00+01:00 1 1"],
  },
])("the repeated hour of a clock change is one period only without offsets: $clocks", async ({ clocks, hours }) => {
  const audit = { column: "at", every: "hour", timeZone: "Europe/Madrid" };
  const text = `at,id\n${clocks.map((clock) => `2024-10-27T${clock},1\n`).join("")}`;
  for (const source of [text, await summarized(text, audit)]) {
    const { periods } = await audited(source, audit);
    expect(
      periods.map(({ period, start, end, rows }) => `${period.slice(11)} ${(end - start) / 36e5} ${rows}`),
    ).toEqual(hours);
  }
});
