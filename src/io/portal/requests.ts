import { LacunaError, messageOf } from "../../core/errors.ts";
import type { Job, Progress } from "../../core/job.ts";
import { parsedOrNothing } from "../../core/json.ts";
import { isObject, textOf } from "../../core/metadata/json-values.ts";
import { shortened } from "../../core/wording.ts";
import type { Bytes } from "../source.ts";

/** How often and how long a request is tried. */
export interface Patience {
  tries: number;
  /** The wait doubles after each try, unless the host names one in Retry-After. */
  firstWaitMs: number;
  longestWaitMs: number;
  /** Without a byte for this long, a connection counts as dropped. */
  silenceMs: number;
}

const PATIENCE: Patience = { tries: 5, firstWaitMs: 1000, longestWaitMs: 30_000, silenceMs: 90_000 };

const WAIT_STEP_MS = 100;
const MOST_ERROR_BYTES = 2 ** 16;
const IN_BROWSER = "location" in globalThis;
const BY_HAND = "Download the file yourself, and open that.";

/** The host answered, but with an error status or with something other than what was asked for. */
export class Refusal extends LacunaError {
  readonly status: number;
  /** It was worded as a Socrata portal words its errors. */
  readonly isFromPortal: boolean;

  constructor(message: string, status: number, isFromPortal: boolean) {
    super("portal", message);
    this.status = status;
    this.isFromPortal = isFromPortal;
  }
}

type BodyReader<T> = (chunks: AsyncIterable<Bytes>, response: Response) => Promise<T>;

/** Undefined if the body is longer than `mostBytes`. */
export async function bodyText(chunks: AsyncIterable<Bytes>, mostBytes: number): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for await (const chunk of chunks) {
    if ((size += chunk.length) > mostBytes) return undefined;
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

export const isTemporary = (status: number): boolean =>
  status === 202 || status === 408 || status === 429 || status >= 500;

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

function adviceFor(status: number, hasToken: boolean): string {
  if (status === 401 || status === 403) {
    const token = hasToken ? "the app token is wrong, or " : "";
    return `Perhaps ${token}the data is private. If you may see it, sign in there, download it and open the file.`;
  }
  if (status === 404 || status === 410) return "Check the link: the data may have been moved or withdrawn.";
  if (status === 429) return `It limits requests. Try again later${hasToken ? "" : ", or give an app token"}.`;
  if (status === 202) return "It is still preparing the data. Try again in a few minutes.";
  return isTemporary(status) ? "The fault is at its end. Try again later." : BY_HAND;
}

/** Requests to one host, each tried a bounded number of times. They carry no cookie and no referrer. */
export class Host {
  progress: Progress = { task: "Connecting", done: 0 };
  private readonly job: Job;
  private readonly patience: Patience;
  private token: string | undefined;
  private hasAnswered = false;

  constructor(job: Job, token?: string, patience = PATIENCE) {
    this.job = job;
    this.token = token;
    this.patience = patience;
  }

  /** A body that breaks off is read again from its start. */
  async get<T>(url: URL, read: BodyReader<T>, tries = this.patience.tries): Promise<T> {
    const { firstWaitMs, longestWaitMs } = this.patience;
    for (let tried = 1; ; tried++) {
      const asked = { waitMs: firstWaitMs * 2 ** (tried - 1) };
      try {
        return await this.once(url, read, asked);
      } catch (error) {
        if (error instanceof LacunaError && !(error instanceof Refusal && isTemporary(error.status))) throw error;
        // A host that never answered is most likely not there, or closed to pages.
        if (tried >= (this.hasAnswered ? tries : 2))
          throw error instanceof Refusal ? error : this.unreachable(url, error);
      }
      await this.wait(Math.min(asked.waitMs, longestWaitMs));
    }
  }

  private async once<T>(url: URL, read: BodyReader<T>, asked: { waitMs: number }): Promise<T> {
    const stop = new AbortController();
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const heard = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stop.abort(new Error("it went silent")), this.patience.silenceMs);
    };
    try {
      heard();
      const response = await this.send(url, stop.signal);
      this.hasAnswered = true;
      const chunks = this.chunksOf(response, heard);
      if (response.status === 200) return await read(chunks, response);
      asked.waitMs = 1000 * Number(response.headers.get("retry-after")) || asked.waitMs;
      const body = parsedOrNothing(await bodyText(chunks, MOST_ERROR_BYTES));
      const said = isObject(body) ? textOf(body["message"]) : undefined;
      const words = said ? `: "${shortened(said, 300)}"` : "";
      const message = `${url.host} answered ${response.status}${words}. ${adviceFor(response.status, this.token !== undefined)}`;
      throw new Refusal(message, response.status, said !== undefined);
    } finally {
      clearTimeout(watchdog);
      stop.abort();
    }
  }

  private async send(url: URL, signal: AbortSignal): Promise<Response> {
    const init = { signal, credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;
    if (this.token !== undefined) {
      const response = await fetch(url, { ...init, headers: { "X-App-Token": this.token }, redirect: "manual" });
      if (response.type !== "opaqueredirect" && Math.floor(response.status / 100) !== 3) return response;
      // A redirect would carry the token to a host that the user did not name.
      this.token = undefined;
    }
    return fetch(url, init);
  }

  private async *chunksOf({ body }: Response, heard: () => void): AsyncGenerator<Bytes> {
    const reader = body?.getReader();
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      heard();
      yield chunk;
      await this.job.checkpoint(this.progress);
    }
  }

  private async wait(milliseconds: number): Promise<void> {
    for (let left = milliseconds; left > 0; left -= WAIT_STEP_MS) {
      await new Promise((resume) => setTimeout(resume, Math.min(left, WAIT_STEP_MS)));
      await this.job.checkpoint({ ...this.progress, task: "Waiting to try again" });
    }
  }

  private unreachable({ host }: URL, error: unknown): LacunaError {
    const cause = messageOf(rootCause(error));
    const message = this.hasAnswered
      ? `The connection to ${host} kept dropping (${cause}), so the data is incomplete and was not opened. Try again.`
      : IN_BROWSER
        ? `${host} cannot be reached from this page: you are offline, the address is wrong, or the host does not let browsers read it (CORS). Download the file and drop it here, or give the link to the lacuna command.`
        : `${host} cannot be reached (${cause}). Check the address and the connection. ${BY_HAND}`;
    return new LacunaError("portal", message);
  }
}
