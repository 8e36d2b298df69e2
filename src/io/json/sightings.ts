import type { Warning } from "../../core/errors.ts";
import { plural } from "../../core/wording.ts";
import { MOST_PLACES, Tally } from "../tally.ts";
import { linesAt } from "./lines-at.ts";
import type { Pass } from "./window.ts";

/** Counts the records with one kind of irregularity. It keeps their offsets, and looks up their lines at the end. */
export class Sightings {
  private count = 0;
  private readonly first: { offset: number; row: number }[] = [];

  add(offset: number, row: number): void {
    if (this.count++ < MOST_PLACES) this.first.push({ offset, row });
  }

  async warnings({ text, job }: Pass, code: string, describe: (lines: string) => string): Promise<Warning[]> {
    const tally = new Tally();
    const lines = await linesAt(
      text.source,
      this.first.map(({ offset }) => offset),
      job,
    );
    this.first.forEach(({ row }, at) => tally.add(lines[at]!, row));
    tally.count = this.count;
    return tally.warnings(code, (count, where) => `${plural(count, "record has", "records have")} ${describe(where)}`);
  }
}
