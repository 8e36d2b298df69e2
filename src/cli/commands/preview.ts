import { describeReading } from "../../core/read-wording.ts";
import { plural } from "../../core/wording.ts";
import { report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

export async function preview(file: string, options: DataOptions & { rows: number }): Promise<void> {
  const { engine, request, description } = await openWorkspace(file, options);
  const { read, warnings } = description;
  const columns = description.columns.filter(({ vanished }) => !vanished).map(({ name }) => name);
  const first = Array.from({ length: Math.min(options.rows, description.rows) }, (_, row) => row);
  const rows = (await engine.query("cells", { ...request, rows: first, columns: [...columns.keys()] })).map((row) =>
    row.map((cell) => cell ?? null),
  );
  report({ read, columns, rows }, warnings, options.json, () => {
    const heading = [plural(description.rows, "row"), plural(columns.length, "column"), ...describeReading(read)].join(
      ", ",
    );
    return `${heading}\n\n${textTable([columns, ...rows.map((row) => row.map((cell) => cell ?? ""))])}`;
  });
}
