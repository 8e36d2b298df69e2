import { openAsBlob } from "node:fs";
import type { JudgedPeriod } from "../../core/audit/types.ts";
import { describeVerdict, reportedPeriod } from "../../core/audit/wording.ts";
import type { Warning } from "../../core/errors.ts";
import { listed, quoted } from "../../core/wording.ts";
import { Engine } from "../../engine/engine.ts";
import { startJob } from "../../engine/job.ts";
import type { Request } from "../../engine/types.ts";
import { PLAIN_CSV } from "../../io/delimited/dialect.ts";
import { blobSource, copyWhole } from "../../io/source.ts";
import { csvLines, partPath, UNDATED_STEM } from "./delivery.ts";
import { fileStem, type Folder, type Ledger } from "./folder.ts";

const STORED = {
  ...PLAIN_CSV,
  format: "delimited",
  encoding: "utf-8",
  skipRows: 0,
  headerRows: 1,
  skipFooterRows: 0,
  keepEmptyRows: true,
} as const;

async function arrivedRows(
  folder: Folder,
  { columns }: Ledger,
  deliveries: readonly string[],
  stem: string,
): Promise<Blob> {
  const parts = await Promise.all(deliveries.map((delivery) => openAsBlob(partPath(folder, delivery, stem))));
  return new Blob([csvLines([columns]), ...parts]);
}

const putWhole = (folder: Folder, name: string, rows: Blob): Promise<string> =>
  folder.put(name, (sink) => copyWhole(blobSource(rows), sink, startJob()));

export async function holdUndated(folder: Folder, ledger: Ledger, delivery: string): Promise<void> {
  await putWhole(
    folder,
    `held/${UNDATED_STEM}-${delivery.slice(0, 12)}.csv`,
    await arrivedRows(folder, ledger, [delivery], UNDATED_STEM),
  );
}

/** Makes a period's files match its verdict. Its signal goes first and comes last, so it never stands for another file. */
export async function writePeriod(
  folder: Folder,
  ledger: Ledger,
  judged: JudgedPeriod,
  request: Request,
): Promise<Warning[]> {
  const stem = fileStem(judged.period);
  const [published, signal] = [`published/${stem}.csv`, `published/${stem}.ready.json`];
  const [held, reasons, dropped] = [`held/${stem}.csv`, `held/${stem}.reasons.json`, `held/${stem}.dropped.csv`];
  const { parts } = ledger.periods[judged.period]!;
  const rows = await arrivedRows(
    folder,
    ledger,
    parts.map(({ delivery }) => delivery),
    stem,
  );

  if (judged.status !== "pass") {
    await folder.remove(signal);
    await putWhole(folder, held, rows);
    await folder.putJson(reasons, {
      ...reportedPeriod(judged),
      verdict: describeVerdict(judged, request.recipe.audit!),
    });
    await folder.remove(published, dropped);
    return [];
  }

  const engine = new Engine(rows);
  const stored = { ...request, recipe: { ...request.recipe, read: { ...STORED, decimal: ledger.decimal } } };
  const { result, warnings } = await engine.query("scores", stored);
  await folder.remove(signal);
  const sha256 = await folder.put(published, async (sink) =>
    warnings.push(
      ...(
        await engine.query(
          "write",
          { ...stored, part: "kept", format: "same" },
          { write: (bytes) => sink.write(bytes) },
        )
      ).warnings,
    ),
  );
  if (result.rows < judged.rows)
    await folder.put(dropped, (sink) =>
      engine.query("write", { ...stored, part: "rejected", format: "same" }, { write: (bytes) => sink.write(bytes) }),
    );
  else await folder.remove(dropped);
  const { period, score, accepted } = judged;
  const droppedColumns = result.droppedColumns.flatMap((column) => ledger.columns[column] ?? []);
  if (droppedColumns.length > 0)
    warnings.push({
      code: "columns-dropped",
      message: `The steps dropped ${listed(droppedColumns.map(quoted))}, so its file has fewer columns than the folder.`,
    });
  if (result.rows === 0 && judged.rows > 0)
    warnings.push({
      code: "rows-dropped",
      message: "The steps dropped every row, so its file is only a header. Set audit.minScore to hold such a period.",
    });
  await folder.putJson(signal, {
    period,
    rows: result.rows,
    score: result.mean,
    sha256,
    arrivedRows: judged.rows,
    arrivedScore: score,
    ...(droppedColumns.length > 0 && { droppedColumns }),
    ...(accepted !== undefined && { accepted: true, note: accepted }),
  });
  await folder.remove(held, reasons);
  return warnings;
}
