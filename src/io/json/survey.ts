import { LacunaError } from "../../core/errors.ts";
import type { DeclaredColumn } from "../../core/metadata/types.ts";
import { uniqueNames } from "../../core/names.ts";
import { plural } from "../../core/wording.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import type { SpoolMaker } from "../spool.ts";
import { Utf8Census } from "../text/utf8-census.ts";
import { EarlySpool } from "./early-spool.ts";
import type { Field } from "./field.ts";
import { type JsonFormat, type Located, locateRecords } from "./locate.ts";
import { forEachRecord, RECORDS_ADVICE, STOP } from "./records.ts";
import { RunReader } from "./runs.ts";
import { Shape } from "./shape.ts";
import { Sightings } from "./sightings.ts";
import { END, START } from "./tokens.ts";
import type { Pass, TextWindow } from "./window.ts";

/** The columns are guessed from the records in this many bytes. */
const HEAD_BYTES = 2 ** 18;
/** An absent cell costs time too, so a file past both of these limits would take quadratic time, and is refused. */
const FREE_CELLS = 2 ** 28;
const MOST_CELLS_PER_BYTE = 50;
/** One record this wide is more likely a table that is keyed by its rows. */
const WIDE_LONE_RECORD = 100;

/** What a first reading of the whole file finds. */
export interface Survey extends Located {
  root: Field;
  columns: Field[];
  names: string[];
  census: Utf8Census;
  /** The spooled records, if that reading could make them too. */
  cells: RecordRange | undefined;
}

/** With `makeSpool`, a large file is spooled in the same reading, if its first records foretell its columns. */
export async function surveyRecords(
  pass: Pass,
  given: JsonFormat | undefined,
  declared: readonly DeclaredColumn[] = [],
  makeSpool?: SpoolMaker,
): Promise<Survey> {
  const located = await locateRecords(pass, given);
  const shape = new Shape();
  const census = new Utf8Census();
  const [repeatedKeys, invalidBytes] = [new Sightings(), new Sightings()];
  const isUtf8 = pass.text.codec.encoding === "utf-8";
  let rowCount = 0;
  function addRecord({ tokens, recordStart }: TextWindow): void {
    const row = rowCount++;
    if (shape.add(tokens)) repeatedKeys.add(recordStart, row);
    if (tokens.isAscii) return;
    const { invalid } = census;
    census.add(tokens.bytes, tokens.slots[START]!, tokens.slots[END]!);
    if (isUtf8 && census.invalid > invalid) invalidBytes.add(recordStart, row);
  }

  const headEnd = located.from + (pass.chunkBytes ?? HEAD_BYTES);
  const reached = await forEachRecord(pass, located, {
    visit: (window) => (window.position < headEnd ? addRecord(window) : STOP),
  });
  let early: EarlySpool | undefined;
  if (reached >= headEnd) {
    if (makeSpool && declared.length === 0)
      early = new EarlySpool(shape.root, shape.likelyColumns(), await makeSpool());
    const runs = new RunReader(pass, located, shape.root, census);
    // This starts from the first record again, which is surveyed already but not spooled.
    await forEachRecord(pass, located, {
      readRun(window, row) {
        if (row < rowCount) return 0;
        const count = runs.read(window, early);
        rowCount += count;
        if (!early?.isInProportion(window)) early = undefined;
        return count;
      },
      visit(window, row) {
        const isNew = row === rowCount;
        if (isNew) addRecord(window);
        if (!early?.add(window, isNew ? shape.newFields : [])) early = undefined;
      },
      betweenBatches: () => early?.cells.flushIfFull(),
    });
  }

  const columns = shape.finish(declared);
  const size = `${plural(rowCount, "record")} with ${plural(columns.length, "different key")}`;
  if (rowCount * columns.length > Math.max(FREE_CELLS, MOST_CELLS_PER_BYTE * pass.text.source.size)) {
    throw new LacunaError(
      "too-sparse",
      `The file has ${size}, and hardly any key is shared. If the keys are ids, save them as the values of one field.`,
    );
  }
  const isWideLone = located.container === "sequence" && rowCount === 1 && columns.length > WIDE_LONE_RECORD;
  const warnings = [
    ...located.warnings,
    ...(isWideLone ? [{ code: "one-record", message: `The file was read as ${size}. ${RECORDS_ADVICE}` }] : []),
    ...(await invalidBytes.warnings(
      pass,
      "invalid-bytes",
      (lines) => `bytes that are not UTF-8 (${lines}). They show as �, and a same-format export keeps them.`,
    )),
    ...(await repeatedKeys.warnings(
      pass,
      "duplicate-keys",
      (lines) => `the same key twice (${lines}). The last value is read.`,
    )),
  ];
  return {
    ...located,
    warnings,
    root: shape.root,
    columns,
    names: uniqueNames(columns.map(({ path }) => path.join("."))),
    census,
    cells: await early?.finish(columns),
  };
}
