import { LacunaError } from "../../core/errors.ts";
import { parsedOrNothing } from "../../core/json.ts";
import { isObject, type JsonObject } from "../../core/metadata/json-values.ts";
import { MOST_METADATA_BYTES } from "../../core/metadata/read.ts";
import { formatBytes, formatCount, plural } from "../../core/wording.ts";
import type { ByteSink } from "../source.ts";
import { bodyText, type Host, Refusal } from "./requests.ts";

/** Under the 50,000 that old endpoints allow, so that a wide page stays small and a retry repeats little. */
const PAGE_ROWS = 10_000;
const MOST_PAGE_BYTES = 400e6;
const COUNT_TRIES = 3;

function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash}`;
}

/** A page of varied rows that comes twice shows that paging is broken. One of mostly equal rows can recur by chance. */
const isVaried = (rows: readonly unknown[]): boolean =>
  new Set(rows.map((row) => JSON.stringify(row))).size > Math.ceil(rows.length / 2);

const isPage = (json: unknown): json is JsonObject[] => Array.isArray(json) && json.every(isObject);

/** One data set on a Socrata portal, through SODA 2. */
export class SocrataDataSet {
  private readonly host: Host;
  readonly origin: string;
  readonly id: string;

  constructor(host: Host, { origin, id }: { origin: string; id: string }) {
    this.host = host;
    this.origin = origin;
    this.id = id;
  }

  async view(): Promise<JsonObject> {
    const { json } = await this.json(`/api/views/${this.id}.json`, MOST_METADATA_BYTES, isObject);
    return json;
  }

  /** Nothing when the portal cannot count, as for some filtered views. */
  async count(filter: string): Promise<number | undefined> {
    try {
      const { json } = await this.json(
        `/resource/${this.id}.json?$select=count(*)${filter}`,
        2 ** 16,
        Array.isArray,
        COUNT_TRIES,
      );
      const count = Number(Object.values(json[0] ?? {})[0]);
      return Number.isSafeInteger(count) && json.length === 1 ? count : undefined;
    } catch (error) {
      if (error instanceof Refusal && (error.status === 400 || error.status >= 500)) return undefined;
      throw error;
    }
  }

  /** Writes every row as one JSON array, in the portal's own text. */
  async copyRows(sink: ByteSink, expected: number | undefined, filter: string): Promise<void> {
    const encoder = new TextEncoder();
    const pages = new Set<string>();
    let [received, hasRepeated] = [0, false];
    await sink.write(encoder.encode("["));
    for (;;) {
      this.host.progress = { task: "Downloading", done: expected ? received / expected : 0, rows: received };
      // Without an order, rows repeat and vanish between pages.
      const path = `/resource/${this.id}.json?$order=:id&$limit=${PAGE_ROWS}&$offset=${received}${filter}`;
      const { json: rows, text } = await this.json(path, MOST_PAGE_BYTES, isPage);
      const { length } = rows;
      if (length === 0) break;
      const digest = digestOf(text);
      hasRepeated ||= pages.has(digest);
      if (pages.has(digest) && (expected === undefined || isVaried(rows)))
        throw new LacunaError(
          "portal",
          "The portal sent the same page of rows twice, so the data was not opened. Download the file there, and open that.",
        );
      await sink.write(encoder.encode(`${received > 0 ? "," : ""}\n${text.trim().slice(1, -1).trim()}`));
      pages.add(digest);
      received += length;
      // A portal may send fewer rows than were asked for, so a short page alone is not the end.
      const isLast = received === expected && length < PAGE_ROWS && !hasRepeated;
      if (isLast || received > (expected ?? Infinity)) break;
    }
    await sink.write(encoder.encode("\n]\n"));
    if (expected === undefined || received === expected) return;
    throw new LacunaError(
      "portal",
      `The portal counts ${plural(expected, "row")} and sent ${received > expected ? "more" : formatCount(received)}, so the data was not opened. It may be in the middle of an update: try again, or download the file there.`,
    );
  }

  private json<T>(
    path: string,
    mostBytes: number,
    isExpected: (json: unknown) => json is T,
    tries?: number,
  ): Promise<{ json: T; text: string }> {
    const url = new URL(path, this.origin);
    return this.host.get(
      url,
      async (chunks) => {
        const text = await bodyText(chunks, mostBytes);
        if (text === undefined)
          throw new LacunaError(
            "portal",
            `A reply of ${url.host} is larger than ${formatBytes(mostBytes)}. Download the file there, and open that.`,
          );
        const json = parsedOrNothing(text);
        if (isExpected(json)) return { json, text };
        // A proxy can end a reply early and cleanly. That is worth another try.
        if (json === undefined && /^\s*([[{]|$)/.test(text)) throw new Error("a reply broke off");
        const seen = json !== undefined ? "JSON of another kind" : /^\s*</.test(text) ? "a web page" : "text";
        throw new Refusal(
          `${url.host} answered with ${seen}, not the JSON of a Socrata portal. It may be a sign-in page, a firewall or another kind of portal. Download the file there, and open that.`,
          200,
          false,
        );
      },
      tries,
    );
  }
}
