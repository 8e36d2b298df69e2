import { mkdir } from "node:fs/promises";
import type { Warning } from "../../core/errors.ts";
import { listed } from "../../core/wording.ts";
import type { Folder } from "./folder.ts";
import { standing } from "./ledger-rules.ts";
import { allEntries, type Ledger, type Part } from "./ledger.ts";
import { DELIVERIES, filesOf, partName } from "./names.ts";
import { digestOf, filePiece, fingerprint, headerOf, joined, putWhole } from "./parts.ts";

/** A part that was cut short counts as missing. */
export async function missingParts(folder: Folder, period: string, parts: readonly Part[]): Promise<Part[]> {
  const files = await Promise.all(parts.map(({ delivery }) => folder.stat(partName(delivery, period))));
  return parts.filter(({ bytes }, at) => !files[at] || files[at].size !== (bytes ?? files[at].size));
}

/** A held file is its parts end to end, and so is a published one that the steps did not change. */
async function restorePart(
  folder: Folder,
  ledger: Ledger,
  period: string,
  parts: Part[],
  part: Part,
): Promise<boolean> {
  if (part.bytes === undefined) return false;
  const earlier = parts.slice(0, parts.indexOf(part));
  const offset = earlier.reduce(
    (sum, { bytes = 0 }) => sum + bytes,
    headerOf(ledger.columns.slice(0, part.width)).length,
  );
  const { held, published, stray } = filesOf(period);
  for (const name of [held, published, stray]) {
    if (((await folder.stat(name))?.size ?? 0) < offset + part.bytes) continue;
    const copy = joined([await filePiece(folder.path(name), offset, part.bytes)]);
    if ((await digestOf(copy)) !== part.sha256) continue;
    await mkdir(folder.path(DELIVERIES, part.delivery), { recursive: true });
    await putWhole(folder, partName(part.delivery, period), copy);
    return true;
  }
  return false;
}

/** Restores missing parts from their periods' files, and has missing files written again from their parts. */
export async function repairFiles(folder: Folder, ledger: Ledger): Promise<Warning[]> {
  const restored: string[] = [];
  for (const [period, entry] of allEntries(ledger)) {
    const missing = await missingParts(folder, period, entry.parts);
    let isWhole = true;
    for (const part of entry.parts) {
      const name = partName(part.delivery, period);
      if (!missing.includes(part)) Object.assign(part, part.sha256 ? {} : await fingerprint(folder, [name]));
      else if (await restorePart(folder, ledger, period, entry.parts, part)) restored.push(name);
      else isWhole = false;
    }
    const { published, signal, held, reasons, stray } = filesOf(period);
    const isPublished = standing(entry)?.status === "pass";
    if (!isWhole && !(await folder.stat(published))) await folder.remove(signal);
    if (!entry.isWritten || !isWhole) {
      entry.isWritten = false;
      continue;
    }
    for (const name of ledger.strays[period] ? [stray] : isPublished ? [published, signal] : [held, reasons]) {
      if (entry.problem?.reason === "missingPart" || (await folder.stat(name))) continue;
      await folder.remove(signal);
      restored.push(name);
      entry.isWritten = false;
      break;
    }
  }
  const names = listed(restored, restored.length, 3);
  const message = `${names} ${restored.length === 1 ? "was missing, and is" : "were missing, and are"} restored.`;
  return restored.length > 0 ? [{ code: "files-restored", message, count: restored.length }] : [];
}
