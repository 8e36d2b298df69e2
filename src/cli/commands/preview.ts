import type { TablePart } from "../../core/combine/line-up.ts";
import { describeReading } from "../../core/read-wording.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import { printable, report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

const MOST_FILES_SHOWN = 24;

function fileLine({ name, rows, read, headers }: TablePart, columns: readonly string[]): string {
  const lacking = columns.filter((_, column) => headers[column] === null).map(quoted);
  const reading = [plural(rows, "row"), ...describeReading(read)].join(", ");
  return `  ${name}: ${reading}${lacking.length > 0 ? `; lacks ${listed(lacking)}` : ""}`;
}

export async function preview(paths: string[], options: DataOptions & { rows: number }): Promise<void> {
  const { engine, request, description } = await openWorkspace(paths, options);
  const { read, warnings } = description;
  const columns = description.columns.filter(({ vanished }) => !vanished).map(({ name }) => name);
  const first = Array.from({ length: Math.min(options.rows, description.rows) }, (_, row) => row);
  const rows = (await engine.query("cells", { ...request, rows: first, columns: [...columns.keys()] })).map((row) =>
    row.map((cell) => cell ?? null),
  );
  const files = description.files > 1 ? (await engine.query("lineUp", request)).files : undefined;
  report({ read, files, columns, rows }, warnings, options.json, () => {
    const size = [plural(description.rows, "row"), plural(columns.length, "column")];
    const heading = [...size, ...(files ? [plural(files.length, "file")] : describeReading(read))].join(", ");
    const lines = (files ?? []).slice(0, MOST_FILES_SHOWN).map((file) => printable(fileLine(file, columns)));
    const table = textTable([columns, ...rows.map((row) => row.map((cell) => cell ?? ""))]);
    return [heading, ...lines, "", table].join("\n");
  });
}
