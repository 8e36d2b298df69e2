import type { OldAndNew } from "../../core/compare/types.ts";
import type { Progress } from "../../core/job.ts";
import type { CallOptions, Engine } from "../engine.ts";
import type { ArgsOf, QueryName, ResultOf } from "../queries/index.ts";
import type { Request } from "../types.ts";

/** One of two compared files. In the page each is in a worker of its own, so all that passes between them is queries. */
export interface Side {
  /** What messages call this delivery. */
  name: string;
  engine: Pick<Engine, "query">;
  request: Request;
}

export type Sides = OldAndNew<Side>;
export type SideName = keyof Sides;
export type Watch = Pick<CallOptions, "signal" | "onProgress">;

/** Asks both files at once, and reports their progress as one. If one fails, the other is cancelled. */
export async function askBoth<Name extends QueryName>(
  sides: Sides,
  name: Name,
  argsOf: (side: SideName) => Omit<ArgsOf<Name>, keyof Request>,
  { signal, onProgress }: Watch,
): Promise<OldAndNew<ResultOf<Name>>> {
  const done = { old: 0, new: 0 };
  const failed = new AbortController();
  const ask = async (side: SideName): Promise<ResultOf<Name>> => {
    const result = await sides[side].engine.query(name, { ...sides[side].request, ...argsOf(side) } as ArgsOf<Name>, {
      signal: signal ? AbortSignal.any([signal, failed.signal]) : failed.signal,
      onProgress: (progress: Progress) => {
        done[side] = progress.done;
        onProgress?.({ task: progress.task, done: (done.old + done.new) / 2 });
      },
    });
    done[side] = 1;
    return result;
  };
  try {
    const [older, newer] = await Promise.all([ask("old"), ask("new")]);
    return { old: older, new: newer };
  } catch (error) {
    failed.abort();
    throw error;
  }
}
