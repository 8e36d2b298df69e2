import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { blobSpool } from "../spool.ts";
import { writeZip } from "./zip-writer.ts";
import { openZip } from "./zip.ts";

const TABLE = "id,n\n1,2\n";

async function zipOf(paths, pieces = [TABLE]) {
  const sink = memorySink();
  await writeZip(Object.fromEntries(paths.map((path) => [path, pieces])), sink);
  return sink.bytes();
}

const opened = async (bytes, makeSpool = blobSpool) => openZip(memorySource(await bytes), makeSpool, UNWATCHED);

test("opens the one table among its companions", async () => {
  const { source, warnings } = await opened(
    zipOf(["README.txt", "d/licenses.csv", "__MACOSX/d/._a.csv", ".DS_Store", "guide.pdf"]),
  );
  expect(Buffer.from(await source.read(0, source.size)).toString()).toBe(TABLE);
  expect(warnings).toMatchObject([
    { code: "zip-entry", count: 2, message: expect.stringContaining('Opened "d/licenses.csv"') },
  ]);
  expect(await opened(zipOf(["xl/workbook.xml"]))).toBe("workbook");
});

test.each([
  [["a.csv", "b.csv"], '"a.csv" and "b.csv"'],
  [["a.pdf"], "no table"],
  [[], "empty"],
  [["mimetype", "content.xml"], ".ods"],
  [["xl/workbook.bin"], ".xlsb"],
  [["word/document.xml"], "Word"],
  [["Index/Document.iwa"], "Numbers"],
])("refuses %j", (paths, cause) => expect(opened(zipOf(paths))).rejects.toThrow(cause));

test("names a cut, a wrong checksum and a password", async () => {
  const whole = await zipOf(["a.csv"]);
  const directory = whole.indexOf("PK\x01\x02");
  const flipped = (...places) => whole.map((byte, at) => (places.includes(at) ? byte ^ 1 : byte));
  await expect(opened(whole.subarray(0, -30))).rejects.toThrow("cut off");
  await expect(opened(flipped(directory + 16))).rejects.toThrow("damaged");
  await expect(opened(flipped(6, directory + 8))).rejects.toThrow("password");
});

test("refuses a bomb", async () => {
  const discarding = async () => ({ write: async () => undefined, finish: async () => memorySource("") });
  await expect(opened(zipOf(["a.csv"], Array(260).fill("a".repeat(2 ** 20))), discarding)).rejects.toThrow("250 times");
});
