import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { rowsOf } from "../../testing/tables.ts";
import { AnyFile } from "../open.ts";
import { blobSpool } from "../spool.ts";
import { decodeAll } from "./codec.ts";

/** Finds each character's bytes by decoding every candidate, since no encoder for these is at hand. */
function encode(text, encoding) {
  const known = new Map();
  const isTwoByte = /jis|euc|gb|big5/.test(encoding);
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

test.each([
  ["windows-1252", "Ibagué|Nariño|¿Qué?|Cúcuta|€5"],
  ["windows-1252", "Bjørn|José|Irène|Müller|François|São João"],
  ["windows-1252", "Þórður|Guðrún|Ýr|Hyvää päivää|Jääjärvi"],
  ["windows-1252", "12 m²|3 m³|20 °C|½ cup|“quoted”|l’été|£5|Acme®|5µg"],
  ["windows-1252", "AÇÃO|INFORMAÇÕES|Nº 5|1ª"],
  ["shift_jis", "東京|大阪|名古屋"],
  ["shift_jis", "りんご|バナナ|山田太郎|ソフト表"],
  ["euc-jp", "りんご|バナナ|山田太郎|東京の天気"],
  ["gbk", "北京|上海|深圳市|中华人民|销售数量"],
  ["big5", "台北|高雄|新竹市|中華民國|銷售數量"],
  ["euc-kr", "서울|부산|대한민국|판매수량"],
  ["windows-1251", "Москва|Казань|Новосибирск|молоко"],
  ["koi8-r", "Москва|Казань|Новосибирск|молоко"],
  ["windows-1253", "Αθήνα|Θεσσαλονίκη|Πάτρα|Βόλος"],
  ["windows-1255", "ירושלים|תל אביב|חיפה|באר שבע"],
  ["windows-1256", "القاهرة|الرياض|بيروت|دمشق"],
  ["windows-1250", "Łódź|Wrocław|Gdańsk|Białystok|Częstochowa|Świętokrzyskie"],
  ["windows-1250", "Plzeň|České Budějovice|Přerov|Havířov|Děčín|Třebíč|Kroměříž"],
  ["windows-1254", "İstanbul|Diyarbakır|Eskişehir|Muğla|Gümüşhane|Çanakkale"],
  ["macintosh", "Montréal|Genève|Besançon|Orléans|Nîmes"],
])("tells %s from %s", async (encoding, words) => {
  const table = await open(encode(tableOf(words.split("|")), encoding));
  expect(table.read.encoding).toBe(encoding);
  expect((await rowsOf(table)).map(([name]) => name)).toEqual(words.split("|"));
});

test("finds Shift_JIS that starts late, and whose second bytes look like separators", async () => {
  const table = await open(encode(`name|n\n${"plain|1\n".repeat(20_000)}ポイント|2\n東京の倉庫|3\n`, "shift_jis"));
  expect(await table.rows([20_000], [0, 1])).toEqual([["ポイント", "2"]]);
  expect(table.warnings).toEqual([]);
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
