import { LacunaError } from "../core/errors.ts";
import type { ServiceRequest } from "../worker/client.ts";
import { askWorker } from "./ask-worker.ts";
import type { OpenFile } from "./store.ts";

const SHOWN_IN_PLACE = new Set(["bad-step", "bad-audit", "date-order", "not-on-spark", "no-weight", "no-columns"]);

/** A step or an audit that cannot run is nothing to alarm about while it is still being put together. */
export type Attempt<T> = T | { fault: string };

export function attempt<T>(file: OpenFile, request: ServiceRequest<T>): Promise<Attempt<T> | undefined> {
  return askWorker<Attempt<T>>(file, (service) =>
    request(service).catch((error: unknown) => {
      if (error instanceof LacunaError && SHOWN_IN_PLACE.has(error.code)) return { fault: error.message };
      throw error;
    }),
  );
}
