import type { ServiceRequest } from "../worker/client.ts";
import { reportFailure } from "./opening.ts";
import type { OpenFile } from "./store.ts";

/** Asks a file's worker something. A failure is shown to the user, and gives undefined. */
export async function askWorker<T>(file: OpenFile | undefined, request: ServiceRequest<T>): Promise<T | undefined> {
  if (!file || file.broken) return undefined;
  try {
    return await file.client.call(request);
  } catch (error) {
    reportFailure(file.id, error);
    return undefined;
  }
}
