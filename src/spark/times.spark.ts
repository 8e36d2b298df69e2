import { test } from "vitest";
import { range, seededRandom } from "../testing/property.ts";
import { expectAgreement } from "../testing/spark-agreement.ts";

test("periods, in every spelling of a time", async () => {
  const random = seededRandom(8);
  const instants = range(300).map(() => Date.UTC(2024, 2, 28) + Math.floor(random() * 6 * 86_400) * 1000);
  const iso = (instant, minutes = 0) => new Date(instant + 60_000 * minutes).toISOString().slice(0, 19);
  const spellings = [
    [(at) => iso(at).replace("T", " ")],
    [(at) => `${iso(at)}.25Z`],
    [(at) => `${iso(at, 345).slice(0, 16)}+05:45`],
    [(at) => new Date(at).toUTCString()],
    [(at) => new Date(at).toLocaleString("en-US", { timeZone: "UTC" })],
    [(at) => at / 1000, "epoch-seconds"],
    [(at) => at, "epoch-millis"],
    [(at) => (at / 86_400_000 + 25_569).toFixed(6), "excel-serial"],
    [(at) => iso(at).slice(0, 10), undefined, "clock"],
    [(at) => iso(at).replace(/\D/g, "")],
    [(at) => `${iso(at, -300).replace("T", " ")} EST`],
    [(at) => iso(at).slice(2).replace("T", " "), "year-first"],
  ];
  const cases = spellings.map(([spell, dateFormat, timeColumn], at) => {
    const rows = instants.map(
      (instant, row) => `"${spell(instant)}",${iso(instant).slice(11)},${row % 7 ? "x" : ""}\n`,
    );
    const content = `at,clock,v\n${rows.join("")},,x\nsoon,10:00,x\n1900-01-01,10:00,x\n2024-03-29 25:00,25:00,x\n2024-02-30T10:00Z,10:00,x\n`;
    const audit = {
      every: ["hour", "day", "hour", "week", "hour"][at % 5],
      timeZone: at % 2 ? "Asia/Kathmandu" : "Europe/Madrid",
    };
    return {
      content,
      recipe: { columns: [{ name: "at", dateFormat }], audit: { column: "at", timeColumn, ...audit } },
    };
  });
  await expectAgreement(cases, ["summary"]);
});
