import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { JsonObject } from "../../core/metadata/json-values.ts";
import { readSocrataView } from "../../core/metadata/read.ts";
import type { Metadata } from "../../core/metadata/types.ts";
import { shortened } from "../../core/wording.ts";
import type { ByteSink } from "../source.ts";
import type { Link } from "./link.ts";
import { Host, type Patience, Refusal } from "./requests.ts";
import { SocrataDataSet } from "./socrata.ts";

export interface Download<Sink> {
  name: string;
  /** It holds the whole of the data. A part is never returned. */
  sink: Sink;
  metadata?: Metadata;
  warnings: Warning[];
}

export interface DownloadOptions<Sink> {
  newSink(): Promise<Sink>;
  job: Job;
  token?: string | undefined;
  patience?: Patience;
}

const asFileName = (text: string): string => shortened(text.replace(/[\p{Cc}/\\:*?"<>|]+/gu, " ").trim(), 100);

function fileNameOf({ url, headers }: Response): string {
  const given = /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(headers.get("content-disposition") ?? "")?.[1];
  const name = given ?? new URL(url).pathname.split("/").findLast(Boolean) ?? new URL(url).hostname;
  try {
    return asFileName(decodeURIComponent(name));
  } catch {
    return asFileName(name);
  }
}

const webPage = ({ host }: URL): LacunaError =>
  new LacunaError(
    "portal",
    `The link leads to a web page of ${host}, not to data. Use the link of its download button, or of a Socrata data set.`,
  );

function plainFile<Sink extends ByteSink>(
  url: URL,
  { newSink, job, patience }: DownloadOptions<Sink>,
): Promise<Download<Sink>> {
  const host = new Host(job, undefined, patience);
  return host.get(url, async (chunks, response) => {
    const sink = await newSink();
    const size = Number(response.headers.get("content-length"));
    let received = 0;
    for await (const chunk of chunks) {
      if (received === 0 && /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(chunk.subarray(0, 256))))
        throw webPage(url);
      received += chunk.length;
      host.progress = { task: "Downloading", done: size > 0 ? Math.min(1, received / size) : 0 };
      await sink.write(chunk);
    }
    return { name: fileNameOf(response), sink, warnings: [] };
  });
}

async function portalRows<Sink extends ByteSink>(
  link: Link,
  portal: SocrataDataSet,
  view: JsonObject,
  sink: Sink,
): Promise<Download<Sink>> {
  const { origin, id } = link.dataSet!;
  const metadata = { ...readSocrataView(view), link: `${origin}/d/${id}` };
  if (metadata.columns!.length === 0)
    throw new LacunaError(
      "portal",
      "This page of the portal is no table: it may be a file, a link or a story. Open the link of the data set behind it.",
    );
  const count = await portal.count();
  await portal.copyRows(sink, count);
  if ((await portal.view())["rowsUpdatedAt"] !== view["rowsUpdatedAt"])
    throw new LacunaError(
      "portal",
      "The data set was updated during the download, so its pages may not fit together. Try again.",
    );
  const warnings: Warning[] = [];
  if (count === undefined)
    warnings.push({
      code: "uncounted",
      message:
        "The portal could not count its rows. Pages were read until one came empty, but their number is unchecked.",
    });
  if (
    [...link.url.searchParams.keys()].some((key) => /^\$(where|query|select|q|limit)$/.test(key)) ||
    link.url.pathname.includes("/query/")
  )
    warnings.push({ code: "link-filter", message: "The query in the link was left out: this is the whole data set." });
  return {
    name: `${asFileName(metadata.title ?? "").replaceAll(".", " ")} ${id}.json`.trim(),
    sink,
    metadata,
    warnings,
  };
}

/** Fetches a Socrata data set with its metadata, or else the file that the link leads to. */
export async function download<Sink extends ByteSink>(
  link: Link,
  options: DownloadOptions<Sink>,
): Promise<Download<Sink>> {
  if (!link.dataSet) return plainFile(link.url, options);
  const portal = new SocrataDataSet(new Host(options.job, options.token, options.patience), link.dataSet);
  let view: JsonObject;
  try {
    view = await portal.view();
  } catch (error) {
    if (!(error instanceof Refusal) || error.isFromPortal) throw error;
    // Any site may have a path such as /open-data/export. If that leads to a web page, the first failure says more.
    return plainFile(link.url, options).catch(() => Promise.reject(error));
  }
  return portalRows(link, portal, view, await options.newSink());
}
