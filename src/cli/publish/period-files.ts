import { readdir } from "node:fs/promises";
import type { CountedPeriod, JudgedPeriod } from "../../core/audit/types.ts";
import { describeVerdict, reportedPeriod } from "../../core/audit/wording.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import type { ByteSource } from "../../io/source.ts";
import type { Folder } from "./folder.ts";
import { standing, UNKNOWN_DELIVERY } from "./ledger-rules.ts";
import { type Ledger, type Part, type Problem, recordsOf, rowsOf } from "./ledger.ts";
import { asideName, filesOf, partName } from "./names.ts";
import { arrivedRows, openStored, type PeriodRequest, putWhole } from "./parts.ts";
import { missingParts } from "./repair.ts";

export const isStepFailure = (error: unknown): error is LacunaError =>
  error instanceof LacunaError && error.code === "bad-step";

/** The rules have run on the delivery by now, so the cause lies in a period's own rows. */
const isRuleFailure = (error: unknown): error is LacunaError =>
  error instanceof LacunaError && ["bad-rule", "slow-pattern"].includes(error.code);

const rowsIn = (folder: Folder, ledger: Ledger, period: string, parts: readonly Part[]): Promise<ByteSource> =>
  arrivedRows(
    folder,
    ledger,
    parts.map(({ delivery }) => partName(delivery, period)),
  );

function missingProblem(period: string, missing: readonly Part[]): Problem {
  const names = missing.map(({ delivery }) =>
    delivery === UNKNOWN_DELIVERY ? "a delivery that the ledger does not know" : partName(delivery, period),
  );
  const message = `The stored copy of ${plural(rowsOf(missing), "row")} is missing (${listed(names)}), so the period's files stay as they are. Publish that delivery again, or restate the period with --replace.`;
  return { reason: "missingPart", message };
}

/** Writes the strays' files, and removes those of rows that have since gone into a period. */
export async function writeAsides(folder: Folder, ledger: Ledger): Promise<Warning[]> {
  const warnings: Warning[] = [];
  for (const [period, entry] of Object.entries(ledger.strays).filter(([, { isWritten }]) => !isWritten)) {
    const missing = await missingParts(folder, period, entry.parts);
    entry.isWritten = missing.length === 0;
    if (entry.isWritten)
      await putWhole(folder, filesOf(period).stray, await rowsIn(folder, ledger, period, entry.parts));
    else warnings.push({ code: "missing-part", message: `${period}: ${missingProblem(period, missing).message}` });
  }
  const held = new Set((await readdir(folder.path("held"))).map((name) => `held/${name}`));
  for (const [period, { parts, problem }] of Object.entries(ledger.periods)) {
    const taken = [filesOf(period).stray, ...parts.map(({ delivery }) => asideName(`refused-${period}`, delivery))];
    if (problem?.reason !== "missingPart") await folder.remove(...taken.filter((name) => held.has(name)));
  }
  return warnings;
}

/** Makes a period's files match its entry, in which it notes any problem. A period with one is tried on every run. */
export async function writePeriod(
  folder: Folder,
  ledger: Ledger,
  counted: CountedPeriod,
  request: PeriodRequest,
): Promise<Warning[]> {
  const { period } = counted;
  const entry = ledger.periods[period]!;
  const files = filesOf(period);
  const { problem: earlier, isWritten } = entry;
  const putReasons = (): Promise<string> => {
    const judged = { ...counted, ...standing(entry)! };
    const verdict = entry.problem?.message ?? describeVerdict(judged, request.recipe.audit!);
    return folder.putJson(files.reasons, { ...reportedPeriod(judged), verdict });
  };
  Object.assign(entry, { problem: undefined, isWritten: true });

  const missing = await missingParts(folder, period, entry.parts);
  if (missing.length > 0) {
    // Its published or held file may be the last copy of those rows.
    entry.problem = missingProblem(period, missing);
    const remaining = entry.parts.filter((part) => !missing.includes(part));
    if (remaining.length > 0) await putWhole(folder, files.remaining, await rowsIn(folder, ledger, period, remaining));
    await putReasons();
    return [{ code: "missing-part", message: entry.problem.message }];
  }

  const rows = await rowsIn(folder, ledger, period, entry.parts);
  if (entry.verdict!.status === "pass") {
    try {
      return await release(folder, ledger, { ...counted, ...entry.verdict! }, rows, request);
    } catch (error) {
      if (!isStepFailure(error) && !isRuleFailure(error)) throw error;
      entry.problem = { reason: "step", message: error.message };
    }
  }
  if (!isWritten || earlier?.message !== entry.problem?.message) {
    await folder.remove(files.signal);
    await putWhole(folder, files.held, rows);
    await putReasons();
    await folder.remove(files.published, files.dropped, files.remaining);
  }
  return entry.problem ? [{ code: "step-failed", message: entry.problem.message }] : [];
}

/** Publishes a period. Its `.ready.json` file is removed first and written last, so it never describes older data. */
async function release(
  folder: Folder,
  ledger: Ledger,
  judged: JudgedPeriod,
  rows: ByteSource,
  request: PeriodRequest,
): Promise<Warning[]> {
  const { published, signal, held, reasons, dropped, remaining } = filesOf(judged.period);
  const records = recordsOf(ledger.periods[judged.period]!.parts);
  const { engine, request: stored } = openStored(rows, request, ledger);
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
  if (result.rows < records)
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
  if (result.rows === 0 && records > 0)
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
  await folder.remove(held, reasons, remaining);
  return warnings;
}
