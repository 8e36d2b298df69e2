import { cancelled, LacunaError } from "../core/errors.ts";
import { Engine } from "../engine/engine.ts";
import { unlessAborted } from "../engine/memo.ts";
import { PAGE_QUERIES } from "../worker/queries.ts";

/** A session's client that runs the engine in place. A test can hold or fail its queries. */
export function localClient() {
  const closed = new AbortController();
  const holds = new Set();
  let engine;
  const client = {
    onDeath: undefined,
    asked: [],
    get isClosed() {
      return closed.signal.aborted;
    },
    open: async (file, provenance) => void (engine = new Engine(file, { provenance })),
    async query(name, args, options = {}) {
      const signal = AbortSignal.any([closed.signal, options.signal ?? []].flat());
      if (signal.aborted) throw cancelled();
      client.asked.push({ name, args, signal });
      for (const { matches, released } of holds) {
        if (!matches(name, args)) continue;
        setTimeout(() => signal.aborted || options.onProgress?.({ task: "Held", done: 0.5 }));
        await unlessAborted(released, signal, () => undefined);
      }
      return structuredClone(await engine.run(PAGE_QUERIES[name], structuredClone(args), { ...options, signal }));
    },
    close: () => closed.abort(),
    die() {
      client.onDeath(new LacunaError("worker-died", "The worker stopped."));
      client.close();
    },
    /** Matching queries report progress and then wait. The returned function lets them go on, or fails them. */
    hold(matches) {
      let settle;
      const released = new Promise((resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())));
      const hold = { matches, released };
      holds.add(hold);
      return (error) => {
        holds.delete(hold);
        settle(error);
      };
    },
  };
  return client;
}
