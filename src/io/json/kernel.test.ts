import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { bytesOf, type Content, memorySource } from "../../testing/bytes.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { blobSpool } from "../spool.ts";
import { TextFile } from "../text/text-file.ts";
import { jsonFile } from "./file.ts";
import { Tokens } from "./tokens.ts";

afterEach(() => void vi.restoreAllMocks());

async function outcome(content: Content, options = {}, makeSpool = blobSpool) {
  try {
    const file = jsonFile(new TextFile(memorySource(content), blobSpool), undefined, makeSpool, options);
    const { columns, rowCount, warnings, read, source } = await file.open({ version: 1 }, UNWATCHED);
    const rows = await source.rows(range(rowCount), range(columns.length));
    return JSON.stringify([columns, warnings, read, source.widestRow, rows]);
  } catch (error) {
    return (error as Error).message;
  }
}

const SCALARS = ["null", "true", "false", "0", "-1.50", "2E+3", "NaN", "-Infinity", '""', '"NA"', "[ ]", "{}"];
const PIECES = [
  "a",
  " ",
  ",",
  "é",
  "😀",
  "sixteen letters.",
  "}",
  ...String.raw`\" \\ \n \/ \b \u0000 \u0022`.split(" "),
];
const HEX_PIECES = String.raw`\u00E9 \u20ac \ud83d\ude00 \ud83d \ude00`.split(" ");
const KEYS = ["a", "b", "ab", "é", "\\u0061", "a key that is longer than sixteen", "a key that is longer than sixty"];

/** Records that mostly follow one model, and now and then depart from it. */
function randomFile(seed: number): Buffer {
  const random = seededRandom(seed);
  const pick = <T>(choices: T[]) => choices[Math.floor(random() * choices.length)]!;
  const [space, rarely] = [pick(["", " ", "\r\n\t"]), pick([0, 0.01, 0.05])];
  const pieces = pick([PIECES.slice(0, 3), PIECES, [...PIECES, ...HEX_PIECES]]);
  const text = () =>
    `"${range(pick([0, 1, 2, 4]))
      .map(() => pick(pieces))
      .join("")}"`;
  const list = () => `[${space}${text()},${space}{"k":${space}[${pick(SCALARS)}]}]`;
  const map = () => `{"k${pick(range(12))}":1}`;
  function model(depth: number): () => string {
    const makers = [text, text, list, map, () => pick(SCALARS)];
    const members = KEYS.filter((key) => random() < (key.includes("\\") ? 0.05 : 0.5)).map((key) => ({
      key,
      share: pick([1, 1, 0.6, 0.05]),
      nulls: pick([0, 0, 0.3, 0.9]),
      value: depth < 2 && random() < 0.25 ? model(depth + 1) : pick(makers),
    }));
    return () => {
      const parts = members
        .filter(({ share }) => random() < share)
        .map(({ key, nulls, value }) => {
          const json = random() < nulls ? "null" : random() < rarely ? pick(makers)() : value();
          return `"${random() < rarely ? pick(KEYS) : key}"${space}:${space}${json}`;
        });
      return `{${space}${(random() < 0.1 ? parts.toReversed() : parts).join(`${space},${space}`)}${space}}`;
    };
  }
  const record = model(0);
  const records = range(60).map(() => (random() < rarely ? "null" : record()));
  const bytes = bytesOf(pick([records.join("\n"), `[${records.join(`${space},`)}]`, `{"data":[${records}],"n":{}}`]));
  for (let left = pick([0, 0, 1, 1, 2]); left > 0; left--)
    bytes[Math.floor(random() * bytes.length)] = pick([...bytesOf('{}[]",:\\0-.eu \n\0'), 0xe9, 0xe9, 0xe9]);
  return Buffer.from(bytes);
}

test("the kernel and the early spool give what two plain readings give, errors too", () =>
  forAll(
    fc.tuple(fc.nat().map(randomFile), fc.integer({ min: 50, max: 1500 })),
    async ([bytes, chunkBytes]) =>
      expect(await outcome(bytes, { chunkBytes })).toBe(await outcome(bytes, { withoutKernel: true })),
    100,
  ));

test("a usual file is read once, and mostly by the kernel", async () => {
  const record = (at: number) => `{"id": ${at}, "at": {"city": "Bogotá\\n"}${at > 1500 ? ', "late": [1, 2]' : ""}}\r\n`;
  const text = range(3000).map(record).join("");
  const expected = await outcome(text, { withoutKernel: true });
  const [plainReads, makeSpool] = [vi.spyOn(Tokens.prototype, "read"), vi.fn<typeof blobSpool>(blobSpool)];
  expect(await outcome(text, { chunkBytes: 4000 }, makeSpool)).toBe(expected);
  expect(makeSpool).toHaveBeenCalledOnce();
  expect(plainReads.mock.calls.length).toBeLessThan(300);
});

test("the kernel refuses values that are nearly JSON", async () => {
  const usual = ["null", "true", "1", '"a"', '"\\n"', "[]", "{}"].map((value) => `{"a":${value}}\n`).join("");
  const broken = String.raw`01 - +1 1. .5 1e 1e+ 0x1 nul fals True Na "\x" "\u12g4" [1,] [,] [1} {"b"} {b:1} {"b":1,} 1,`;
  for (const value of [...broken.split(" "), "", "1 2", '"\t"', "\f1"]) {
    const text = `${usual.repeat(4)}{"a":${value}}\n${usual}`;
    expect(await outcome(text, { chunkBytes: 100 })).toMatch(/^The JSON that starts on line 29 is broken/);
  }
});
