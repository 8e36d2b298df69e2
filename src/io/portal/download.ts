import { isCancelled, LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { JsonObject } from "../../core/metadata/json-values.ts";
import { readSocrataView } from "../../core/metadata/read.ts";
import type { Metadata } from "../../core/metadata/types.ts";
import { shortened } from "../../core/wording.ts";
import type { ByteSink } from "../source.ts";
import { WEB_PAGE_START } from "../web-page.ts";
import { filterOf, filterQuery, filterWarnings, type LinkFilter } from "./filter.ts";
import { isApiLink, type Link } from "./link.ts";
import { Host, isTemporary, type Patience, Refusal } from "./requests.ts";
import { SocrataDataSet } from "./socrata.ts";

export interface Download<Sink> {
  name: string;
  /** The same for all links that lead to the same data. */
  address: string;
  /** Holds all of the data. A download that is incomplete throws instead. */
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

const SNIFFED_BYTES = 4096;
const SIGN_IN_PATH = /\/((log|sign)[-_]?(in|on)|sso|authorize)(\.(php|aspx?|jsp|html?))?\/?$/i;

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

/** The content type alone does not tell, since many scripts send CSV as `text/html`. */
function refuseWebPage(start: string, { url, headers, redirected }: Response): void {
  const { host, pathname } = new URL(url);
  const hasMarkup = /html/i.test(headers.get("content-type") ?? "") && /^[^\n]*<(html|body|form|a href)\b/i.test(start);
  if (WEB_PAGE_START.test(start) || hasMarkup || (redirected && SIGN_IN_PATH.test(pathname)))
    throw new LacunaError(
      "portal",
      `The link leads to a web page of ${host}, not to data. Use the link of its download button, or of a Socrata data set. If it is a sign-in page, sign in there, download the file and open that.`,
    );
}

function plainFile<Sink extends ByteSink>(
  url: URL,
  { newSink, job, patience }: DownloadOptions<Sink>,
): Promise<Download<Sink>> {
  const host = new Host(job, undefined, patience);
  return host.get(url, async (chunks, response) => {
    const sink = await newSink();
    const size = Number(response.headers.get("content-length"));
    const decoder = new TextDecoder();
    let [received, start] = [0, ""];
    for await (const chunk of chunks) {
      if (received < SNIFFED_BYTES) start += decoder.decode(chunk.subarray(0, SNIFFED_BYTES), { stream: true });
      received += chunk.length;
      host.progress = { task: "Downloading", done: size > 0 ? Math.min(1, received / size) : 0 };
      await sink.write(chunk);
    }
    refuseWebPage(start, response);
    return { name: fileNameOf(response), address: url.href.replace(/#.*/, ""), sink, warnings: [] };
  });
}

async function portalRows<Sink extends ByteSink>(
  portal: SocrataDataSet,
  view: JsonObject,
  filter: LinkFilter,
  sink: Sink,
): Promise<Download<Sink>> {
  const metadata = { ...readSocrataView(view), link: `${portal.origin}/d/${portal.id}` };
  const query = filterQuery(filter);
  const count = await portal.count(query);
  await portal.copyRows(sink, count, query);
  if ((await portal.view())["rowsUpdatedAt"] !== view["rowsUpdatedAt"])
    throw new LacunaError(
      "portal",
      "The data set was updated during the download, so its pages may not fit together. Try again.",
    );
  const warnings = filterWarnings(filter);
  if (count === undefined)
    warnings.push({
      code: "uncounted",
      message:
        "The portal could not count its rows. Pages were read until one came empty, but their number is unchecked.",
    });
  const title = asFileName(metadata.title ?? "").replaceAll(".", " ");
  return {
    name: `${title} ${portal.id}${query && " filtered"}.json`.trim(),
    address: metadata.link + query.replace("&", "?"),
    sink,
    metadata,
    warnings,
  };
}

/** A portal that is only failing must not be asked for the link as a file: it would send the first 1,000 rows. */
function mayBeFile(link: Link, error: unknown): boolean {
  if (!isApiLink(link)) return !isCancelled(error);
  return error instanceof Refusal && (error.status === 404 || !(error.isFromPortal || isTemporary(error.status)));
}

/** Fetches a Socrata data set with its metadata, or else the file that the link leads to. */
export async function download<Sink extends ByteSink>(
  link: Link,
  options: DownloadOptions<Sink>,
): Promise<Download<Sink>> {
  if (!link.dataSet) return plainFile(link.url, options);
  const portal = new SocrataDataSet(new Host(options.job, options.token, options.patience), link.dataSet);
  let view: JsonObject;
  let fieldNames: string[];
  try {
    view = await portal.view();
    fieldNames = readSocrataView(view).columns!.map(({ name }) => name);
    if (fieldNames.length === 0)
      throw new LacunaError(
        "portal",
        "This page of the portal is no table: it may be a file, a link or a story. Open the link of the data set behind it.",
      );
  } catch (error) {
    if (!mayBeFile(link, error)) throw error;
    // Any site may have a path such as /city-fees/export. If that fails too, the first failure says more.
    return plainFile(link.url, options).catch((second: unknown) =>
      Promise.reject(isCancelled(second) ? second : error),
    );
  }
  const { applied, ignored } = filterOf(link.url, fieldNames);
  try {
    return await portalRows(portal, view, { applied, ignored }, await options.newSink());
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 400 && applied.length > 0)) throw error;
    // A filter may lean on a part that was left out, such as a name given in $select.
    return portalRows(portal, view, { applied: [], ignored: [...applied, ...ignored] }, await options.newSink());
  }
}
