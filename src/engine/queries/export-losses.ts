import type { Warning } from "../../core/errors.ts";
import type { SourceTable } from "../../io/table-file.ts";
import type { Query } from "../context.ts";
import { exportRows } from "../export/export.ts";
import { isListing } from "../export/parts.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { ExportChoice, Request } from "../types.ts";

/** What the file has that an export in its own format would not keep. It is that export, less the writing. */
export const exportLosses: Query<Request & ExportChoice, Warning[]> = async (context, request) => {
  const evaluation = await evaluate(context, request);
  const { bound } = evaluation;
  const { file } = bound;
  const isCopy = !isListing(request.part) && (request.format === "same" || request.format === file.read.format);
  if (!isCopy || !file.source || !file.copyLosses) return [];
  const dryRun: SourceTable = { ...file, copy: (plan, _, job) => file.copyLosses!(plan, job) };
  const result = await exportRows(
    context,
    { ...evaluation, bound: { ...bound, file: dryRun } },
    request.recipe,
    request,
  );
  return result.warnings;
};
