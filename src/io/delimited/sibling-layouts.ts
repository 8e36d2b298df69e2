import type { Job } from "../../core/job.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { ScannableText } from "../text/text-file.ts";
import { detectLayout, type Findings, type Layout, SAMPLE } from "./layout.ts";
import { textRange } from "./text-range.ts";

/** A short sample has this many records, and so has the one that is kept of each file. */
const FEW_RECORDS = SAMPLE.fewestRecords;
const FIRST_LINE_BYTES = 2 ** 12;

export async function findLayout(
  text: ScannableText,
  given: ReadOverrides,
  findings: Findings,
  job: Job,
  mostRecords?: number,
): Promise<Layout> {
  const { range, ...hints } = await textRange(text, given);
  return detectLayout(range, given, { ...hints, ...findings, mostRecords }, job);
}

const outline = ({ names, read, body }: Layout): string => JSON.stringify([names, read, body.dialect]);

/** A file whose table starts at its first line, with one row of names. */
interface Sibling {
  delimiter: string;
  outline: string;
  /** The columns in which its first row starts with a digit, as a row of units or labels would not. */
  numeric: number[];
}

const numericColumns = ({ sample: [first = []] }: Layout): number[] =>
  [...first.keys()].filter((column) => /^\s*-?\d/.test(first[column]!));

const isPlain = ({ read, names, warnings }: Layout): boolean =>
  read.skipRows === 0 && read.headerRows === 1 && names.length > 1 && warnings.length === 0;

function isLike(layout: Layout, sibling: Sibling): boolean {
  const numeric = new Set(numericColumns(layout));
  const hasData = sibling.numeric.length === 0 || sibling.numeric.some((column) => numeric.has(column));
  return hasData && outline(layout) === sibling.outline;
}

/**
 * Finds the layouts of the files of one table. Judging one in full takes longer than reading ten thousand rows. So a
 * file that starts with an earlier one's header takes its delimiter, and is judged on a short sample. If that ends otherwise
 * than the earlier one did, it is judged in full.
 */
export class SiblingLayouts {
  private readonly known = new Map<string, Sibling>();
  private judged = 0;

  async find(text: ScannableText, given: ReadOverrides, findings: Findings, job: Job): Promise<Layout> {
    const head = await text.source.read(text.start, text.start + FIRST_LINE_BYTES);
    const key = JSON.stringify([given, /.*/.exec(text.codec.decode(head, 0, head.length))![0]]);
    const sibling = this.known.get(key);
    if (sibling) {
      const alike = { ...given, delimiter: sibling.delimiter, skipRows: 0, headerRows: 1 };
      const quick = await findLayout(text, alike, findings, job, FEW_RECORDS);
      if (isLike(quick, sibling)) return quick;
    }
    const layout = await findLayout(text, given, findings, job);
    if (isPlain(layout))
      this.known.set(key, {
        delimiter: layout.body.dialect.delimiter,
        outline: outline(layout),
        numeric: numericColumns(layout),
      });
    // The first sample suggests the markers of all. Thousands of them would fill the memory.
    return ++this.judged === 1 ? layout : { ...layout, sample: layout.sample.slice(0, FEW_RECORDS) };
  }
}
