import { LacunaError, type Warning } from "../../core/errors.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import type { ArrayOutline, OutlineWatcher } from "./outline.ts";
import { RECORDS_ADVICE } from "./records.ts";
import { OPEN_OBJECT } from "./syntax.ts";

/** Under these keys, even an array without objects is meant as the records. */
const RECORD_KEYS = /^(data|features|results?|records|rows|items|values?|hits|entries)$/i;
const MOST_NAMED_ARRAYS = 4;

const nameOf = ({ path }: ArrayOutline): string => quoted(path.join("."));

const notRecords = (seen: string): LacunaError =>
  new LacunaError("not-records", `This JSON ${seen}. ${RECORDS_ADVICE}`, {
    label: "Read it as one record",
    read: { format: "jsonl" },
  });

/** Judges a file that is one object: a wrapper around records, a table in another shape, or itself a record. */
export class WrapperJudge implements OutlineWatcher {
  /** The arrays that hold objects, the largest first. */
  private candidates: ArrayOutline[] = [];
  private candidateCount = 0;
  private empty: ArrayOutline | undefined;
  private rowArrays: ArrayOutline | undefined;
  private members = 0;
  private objectMembers = 0;
  /** Members that are arrays as long as the first such. */
  private columnArrays = 0;
  private columnLength: number | undefined;
  /** Members that are objects, and start with the same key as the first such. */
  private alikeObjects = 0;
  private firstInnerKey: string | undefined;
  private awaitsInnerKey = false;

  member(path: readonly string[], opener: number): void {
    if (path.length === 1) {
      this.members++;
      if (opener === OPEN_OBJECT) this.objectMembers++;
    } else if (this.awaitsInnerKey && path[1] === (this.firstInnerKey ??= path[1])) this.alikeObjects++;
    this.awaitsInnerKey = path.length === 1;
  }

  array(outline: ArrayOutline): void {
    const { path, length, objects, arrays } = outline;
    if (path.length === 1 && length === (this.columnLength ??= length)) this.columnArrays++;
    if (objects > 0) {
      this.candidateCount++;
      this.candidates = [...this.candidates, outline]
        .toSorted((a, b) => b.objects - a.objects)
        .slice(0, MOST_NAMED_ARRAYS);
    } else if (RECORD_KEYS.test(path.at(-1)!)) {
      if (length === 0) this.empty ??= outline;
      else if (arrays === length && path.length === 1) this.rowArrays ??= outline;
    }
  }

  /** The array of records, or nothing when the object is a record. Throws for a table in another shape. */
  verdict(): { from: number; warnings: Warning[] } | undefined {
    const [largest] = this.candidates;
    const { members, rowArrays, empty } = this;
    // Objects beside rows of arrays describe the columns, unless they too stand under a key for records.
    if (rowArrays && !(largest && RECORD_KEYS.test(largest.path.at(-1)!)))
      throw notRecords(`holds its rows as arrays without names, under ${nameOf(rowArrays)}`);
    const areMembersAlike = this.alikeObjects === members && this.objectMembers === members;
    if (largest) return { from: largest.from, warnings: this.choiceWarnings(largest, areMembersAlike) };
    if (empty) return { from: empty.from, warnings: [] };
    if (areMembersAlike && (members > 1 || this.firstInnerKey === "0"))
      throw notRecords("is an object of objects, keyed by column or by row");
    if (this.columnArrays === members && this.columnLength! > 1) throw notRecords("holds an array for each column");
    return undefined;
  }

  private choiceWarnings(largest: ArrayOutline, areMembersAlike: boolean): Warning[] {
    const others = [...this.candidates.slice(1), ...(this.empty ? [this.empty] : [])];
    const total = this.candidateCount - (this.empty ? 0 : 1);
    if (total === 0 && !(areMembersAlike && this.members > 1)) return [];
    const rest = total === 0 ? "The rest of the file" : listed(others.map(nameOf), total, 3);
    const message = `The records are the ${plural(largest.objects, "object")} under ${nameOf(largest)}, the largest array of objects. ${rest} ${total > 1 ? "are" : "is"} not read.`;
    return [{ code: "records-chosen", message }];
  }
}
