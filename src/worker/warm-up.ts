import { EMPTY_RECIPE } from "../core/recipe/contexts.ts";
import { Engine } from "../engine/engine.ts";

const ROWS = [
  'A17,2024-03-01 09:30:00,"Lyon, Rhône",12.50,3',
  "B2,null,,USD 7.25,14",
  'C305,2024-03-02,"say ""no""",-4,',
  ',2024-03-02 18:00:00,"Nice\nNord",N/A,null',
  "D4,2024-03-03,NANTES,0.5,1",
];
/** Long enough for the reader to be optimised, and then wide enough for a pattern in each row. */
const TABLES = [
  { repeats: 20_000, copies: 1 },
  { repeats: 1000, copies: 8 },
];
/** Then a table of several files, whose reader has to be loaded too. */
const FILES = 12;

function madeUpTable({ repeats, copies }: (typeof TABLES)[number]): Blob {
  const header = Array.from({ length: 5 * copies }, (_, column) => `field ${column}`);
  const rowOf = (seed: number): string =>
    Array.from({ length: copies }, (_, copy) => ROWS[Math.floor(seed / 5 ** copy) % ROWS.length]).join();
  const rows = Array.from({ length: 5 * Math.min(repeats, 200) }, (_, row) => `${rowOf(row)}\n`).join("");
  return new Blob([`${header.join()}\n`, rows.repeat(repeats / 200)]);
}

/**
 * Scores made-up tables while the worker waits for a file, so that the browser has compiled the reader by then.
 * Returns a function that stops it.
 */
export function warmUp(): () => void {
  const stop = new AbortController();
  const run = async (): Promise<void> => {
    for (const table of TABLES)
      await new Engine(madeUpTable(table)).query("scores", { recipe: EMPTY_RECIPE }, { signal: stop.signal });
    const part = madeUpTable({ repeats: 200, copies: 1 });
    const parts = Array.from({ length: FILES }, (_, at) => ({ name: `part=${at}/file`, source: part }));
    await new Engine(parts).query("scores", { recipe: EMPTY_RECIPE }, { signal: stop.signal });
    // It is only loaded: running it too would make the code that it shares with delimited text slower for that.
    await import("../io/parquet/file.ts");
  };
  run().catch(() => undefined);
  return () => stop.abort();
}
