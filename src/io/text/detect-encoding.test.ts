import { detect } from "chardet";
import { describe, expect, test, vi } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { rowsOf } from "../../testing/tables.ts";
import { AnyFile } from "../open.ts";
import { blobSpool } from "../spool.ts";
import { decodeAll } from "./codec.ts";

vi.mock("chardet", { spy: true });

/** Finds each character's bytes by decoding every candidate, since no encoder for these is at hand. */
function encode(text, encoding) {
  const known = new Map();
  const isTwoByte = encoding === "shift_jis";
  const sequences = [
    ...range(256).map((byte) => [byte]),
    ...(isTwoByte ? range(126, 0x81).flatMap((lead) => range(191, 0x40).map((trail) => [lead, trail])) : []),
  ];
  const decoder = new TextDecoder(encoding);
  for (const bytes of sequences.toReversed()) {
    known.set(isTwoByte ? decoder.decode(Uint8Array.from(bytes)) : decodeAll(Uint8Array.from(bytes), encoding), bytes);
  }
  return Buffer.from([...text].flatMap((character) => known.get(character)));
}

const open = (bytes, read) => new AnyFile(memorySource(bytes), blobSpool).open({ version: 1, read }, UNWATCHED);
const tableOf = (words) => `name,n\n${words.map((word, at) => `${word},${at}\n`).join("")}`;

const SAMPLES = [
  ["windows-1252", "La estación de Ibagué|El niño que vive en Nariño|Cúcuta"],
  ["windows-1251", "Москва и область|Казань|Новосибирск|молоко и хлеб"],
  ["shift_jis", "ポイント|東京の倉庫|大阪のりんご"],
];

describe.each([0, 20_000])("after %i lines of ASCII", (late) => {
  test.each(SAMPLES)("guesses %s, by its WHATWG name", async (encoding, sample) => {
    const words = range(100).flatMap(() => sample.split("|"));
    const table = await open(encode(tableOf([...range(late).map(() => "plain"), ...words]), encoding));
    expect([table.read.encoding, table.warnings]).toEqual([encoding, []]);
    expect((await rowsOf(table)).slice(late).map(([name]) => name)).toEqual(words);
  });

  test.each(SAMPLES)("guesses %s in JSON Lines", async (encoding, sample) => {
    const words = [...range(late).map(() => "plain"), ...range(100).flatMap(() => sample.split("|"))];
    const table = await open(encode(words.map((name) => JSON.stringify({ name })).join("\n"), encoding));
    expect([table.read.encoding, (await rowsOf(table)).at(-1)]).toEqual([encoding, words.slice(-1)]);
  });
});

test.each([null, "UTF-8", "ISO-2022-KR", "UTF-32LE"])("a guess of %s gives way to Windows-1252", async (name) => {
  vi.mocked(detect).mockReturnValueOnce(name);
  expect((await open(encode(tableOf(["Ibagué"]), "windows-1252"))).read.encoding).toBe("windows-1252");
});

test.each(["utf-16le", "utf-16be"])("finds %s without a byte-order mark", async (encoding) => {
  const bytes = Buffer.from("town,n\nNariño,1\n", "utf16le");
  const table = await open(encoding === "utf-16be" ? bytes.swap16() : bytes);
  expect([table.read.encoding, await rowsOf(table)]).toEqual([encoding, [["Nariño", "1"]]]);
});

test("takes any WHATWG label as an override", async () => {
  const table = await open(encode(tableOf(["Rīga"]), "iso-8859-13"), { encoding: "ISO8859-13" });
  expect(await rowsOf(table)).toEqual([["Rīga", "0"]]);
});
