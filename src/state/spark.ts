import type { SqlRequest } from "../worker/spark-sql.ts";
import { askWorker } from "./ask-worker.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { download } from "./destinations.ts";
import { baseName } from "./exporting.ts";
import { useReply } from "./insight.ts";
import { activeFile, draftOf } from "./store.ts";

export type { SqlRequest };

export const useSparkSql = (request: SqlRequest): Attempt<{ sql: string }> | undefined =>
  useReply(JSON.stringify(request), (file) =>
    attempt(file, async (service) => ({ sql: await service.sparkSql(draftOf(file).question, request) })),
  );

export const saveSql = ({ job }: SqlRequest, sql: string): void =>
  download(`${baseName(activeFile()!.source)}-${job}.sql`, new Blob([sql], { type: "text/plain" }));

export async function saveSummary(): Promise<void> {
  const file = activeFile()!;
  const text = await askWorker(file, (service) => service.summaryFile(draftOf(file).question));
  if (text)
    download(
      `${baseName(file.source).replace(/\.summary$/, "")}.summary.json`,
      new Blob([text], { type: "application/json" }),
    );
}
