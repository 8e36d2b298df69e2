import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { onPosix } from "../../testing/platform.ts";
import { killedAt } from "../../testing/lake.ts";

// The second delivery spoils the published first day, and brings a good second day and an undated row.
const FILES = {
  "r.json": recipeText({
    audit: { column: "at", minScore: 0.8 },
    steps: [{ op: "dropRows", below: 1 }],
  }),
  "first.csv": "id,at,qty\na,2024-03-01,1\n",
  "second.csv": "id,at,qty\n,2024-03-01,\nb,2024-03-02,2\nc,2024-03-02,\nd,,4\n",
  "late.csv": "qty,at,id\n5,2024-03-01,e\n",
  "other.csv": "id,at,price\nf,2024-03-02,1\n",
};
const line = (file, to) => `publish ${file} --recipe r.json --to ${to}`;

function contents(folder, to) {
  const names = ["published", "held"].flatMap((part) =>
    readdirSync(folder.path(`${to}/${part}`)).map((name) => `${part}/${name}`),
  );
  return Object.fromEntries([...names, "lacuna.json"].map((name) => [name, folder.read(`${to}/${name}`)]));
}

function expectTrueSignals(files) {
  for (const name of Object.keys(files).filter((each) => each.endsWith(".ready.json"))) {
    const data = files[name.replace(".ready.json", ".csv")];
    expect(JSON.parse(files[name]).sha256).toBe(createHash("sha256").update(data).digest("hex"));
  }
}

test("publishes what passes, and holds every other row", () => {
  const folder = folderWith(FILES);
  expect(folder.run(line("first.csv", "out")).status).toBe(0);
  expect(folder.run(line("second.csv", "out")).status).toBe(1);
  const files = contents(folder, "out");
  expect(readdirSync(folder.path("out/published"))).toEqual(["2024-03-02.csv", "2024-03-02.ready.json"]);
  expect(files["published/2024-03-02.csv"]).toBe("id,at,qty\nb,2024-03-02,2\n");
  expect(files["held/2024-03-02.dropped.csv"]).toContain("c,2024-03-02,");
  expect(files["held/2024-03-01.csv"]).toBe("id,at,qty\na,2024-03-01,1\n,2024-03-01,\n");
  expect(Object.values(files)).toContain("id,at,qty\nd,,4\n");
  expectTrueSignals(files);
});

test("publishes trimmed cells, and holds dropped rows as they came", () => {
  const folder = folderWith({
    "r.json": recipeText({ audit: { column: "at" }, steps: [{ op: "trim" }, { op: "dropRows", below: 1 }] }),
    "first.csv": "id,at,qty\na ,2024-03-01,1\u00A0\nb\t,2024-03-01,\u200B\n",
  });
  expect(folder.run(line("first.csv", "out")).status).toBe(0);
  const files = contents(folder, "out");
  expect(files["published/2024-03-01.csv"]).toBe("id,at,qty\na,2024-03-01,1\n");
  expect(files["held/2024-03-01.dropped.csv"]).toBe("id,at,qty\nb\t,2024-03-01,\u200B\n");
  expect(JSON.parse(files["published/2024-03-01.ready.json"])).toMatchObject({ rows: 1, arrivedRows: 2 });
  expectTrueSignals(files);
});

test.runIf(onPosix).for([
  { fault: "kill", fewestPoints: 25 },
  { fault: "full", fewestPoints: 8 },
])(
  "a fault ($fault) at any write leaves true signals, and the next run finishes",
  { tags: "soak" },
  ({ fault, fewestPoints }) => {
    const folder = folderWith(FILES);
    const copyOfStart = (to) => cpSync(folder.path("start"), folder.path(to), { recursive: true });
    folder.run(line("first.csv", "start"));
    copyOfStart("calm");
    folder.run(line("second.csv", "calm"));

    let point = 1;
    for (; ; point++) {
      const to = `out${point}`;
      copyOfStart(to);
      const env = { ...killedAt(point), LACUNA_FAULT: fault };
      const struck = folder.run(line("second.csv", to), { env });
      if (struck.status === 1) break;
      expect([struck.signal, struck.status]).toEqual(fault === "kill" ? ["SIGKILL", null] : [null, 2]);
      expect(struck.stderr).toMatch(fault === "kill" ? /^/ : /full|space/);
      expectTrueSignals(contents(folder, to));
      expect(folder.run(line("second.csv", to)).status).toBe(1);
      expect(contents(folder, to)).toEqual(contents(folder, "calm"));
    }
    expect(point).toBeGreaterThan(fewestPoints);
  },
);

test("runs at once lose nothing", async () => {
  const ids = ["a", "b", "c", "d"];
  const deliveries = Object.fromEntries(ids.map((id) => [`${id}.csv`, `id,at,qty\n${id},2024-03-01,1\n`]));
  const folder = folderWith({ ...FILES, ...deliveries });
  const ends = await Promise.all(ids.map((id) => once(folder.start(line(`${id}.csv`, "out")), "exit")));
  expect(ends.map(([status]) => status)).toEqual([0, 0, 0, 0]);
  const files = contents(folder, "out");
  expect(files["published/2024-03-01.csv"].match(/^\w(?=,)/gm).toSorted()).toEqual(ids);
  expectTrueSignals(files);
}, 30_000);

test("columns may come in another order, and other columns are refused", () => {
  const folder = folderWith(FILES);
  folder.run(line("first.csv", "out"));
  folder.run(line("late.csv", "out"));
  const files = contents(folder, "out");
  expect(files["published/2024-03-01.csv"]).toBe("id,at,qty\na,2024-03-01,1\ne,2024-03-01,5\n");
  const refused = folder.run(line("other.csv", "out"));
  expect(refused.status).toBe(2);
  expect(refused.stderr).toMatch(/lacks .qty., and adds .price./);
  expect(contents(folder, "out")).toEqual(files);
});

test("another decimal mark is warned of, and a damaged ledger is named", () => {
  const folder = folderWith({ ...FILES, "comma.csv": "id;at;qty\nf;2024-03-01;1,5\ng;2024-03-01;2,25\n" });
  folder.run(line("first.csv", "out"));
  expect(folder.run(line("comma.csv", "out")).stderr).toContain("other-decimal");
  writeFileSync(folder.path("out/lacuna.json"), "{");
  expect(folder.run(line("late.csv", "out")).stderr).toContain("lacuna.json is damaged");
});

test("says what a run did to earlier periods, and what the steps took from a published one", () => {
  const folder = folderWith({
    "r.json": recipeText({ audit: { column: "at", minRows: 2 }, steps: [{ op: "dropColumns", below: 0.5 }] }),
    "1.csv": "at,v\n2024-03-01,1\n",
    "2.csv": "at,v\n2024-03-02,\n2024-03-02,\n",
    "late.csv": "at,v\n2024-03-02,\n",
  });
  const warningsOf = (file, asOf) => folder.run(`${line(file, "out")} --as-of ${asOf}`).stderr;
  warningsOf("1.csv", "2024-03-01T12:00Z");
  expect(warningsOf("2.csv", "2024-03-03T01:00Z")).toMatch(
    /2024-03-01 was pending; it now fails \(minRows\)[^]*2024-03-02: The steps dropped "v"/,
  );
  expect(warningsOf("late.csv", "2024-03-03T02:00Z")).toContain("published with 2 rows, and this delivery adds 1");
});

test("the run in which a pending period fails exits with 1, as does its repeat, and the next does not", () => {
  const folder = folderWith({
    "r.json": recipeText({ audit: { column: "at", minRows: 2 } }),
    "1.csv": "at,v\n2024-03-01,1\n",
    "2.csv": "at,v\n2024-03-02,1\n2024-03-02,2\n",
    "3.csv": "at,v\n2024-03-03,1\n2024-03-03,2\n",
  });
  const runs = [1, 2, 2, 3].map((day) => folder.run(`${line(`${day}.csv`, "out")} --as-of 2024-03-0${day}T23:00Z`));
  expect(runs.map(({ status }) => status)).toEqual([0, 1, 1, 0]);
});

test("a warning that many periods share is given once", () => {
  const folder = folderWith({
    "r.json": recipeText({ audit: { column: "at" }, steps: [{ op: "dropColumns", below: 0.5 }] }),
    "all.csv": `at,v\n${[1, 2, 3, 4].map((day) => `2024-03-0${day},\n`).join("")}`,
  });
  expect(folder.run(line("all.csv", "out")).stderr.match(/2024.*The steps dropped/g)).toEqual([
    "2024-03-01, 2024-03-02, 2024-03-03 and 1 more: The steps dropped",
  ]);
});

test("a held period that is sent again whole is warned of, and --replace mends it", () => {
  const { run, read } = folderWith({
    "r.json": recipeText({ audit: { column: "at", minRows: 3 } }),
    "part.csv": 'at,v\n2024-03-01,"a\nb"\n2024-03-01,2\n',
    "whole.csv": 'at,v\n2024-03-01,"a\nb"\n2024-03-01,2\n2024-03-01,3\n',
  });
  const repeatsIn = (line) =>
    JSON.parse(run(`publish ${line} --recipe r.json --to lake --json`).stdout).warnings.filter(
      ({ code }) => code === "repeated-rows",
    );
  expect(repeatsIn("part.csv")).toEqual([]);
  expect(repeatsIn("whole.csv")).toMatchObject([{ count: 2 }]);
  expect(repeatsIn("whole.csv --replace")).toEqual([]);
  expect(read("lake/published/2024-03-01.csv")).toBe(read("whole.csv"));
});
