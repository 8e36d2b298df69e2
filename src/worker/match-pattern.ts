import { type Remote, wrap } from "comlink";
import { LacunaError } from "../core/errors.ts";
import { PATTERN_LIMIT_MS, type PatternMatcher, slowPattern } from "../core/recipe/pattern.ts";

interface Helper {
  worker: Worker;
  match: Remote<PatternMatcher>;
}

/** Waits until the worker has started, which may need the network, so that this time does not count against a pattern. */
function startHelper(): Promise<Helper> {
  const worker = new Worker(new URL("./pattern-worker.ts", import.meta.url), { type: "module" });
  const match = wrap<PatternMatcher>(worker);
  return new Promise((started, failed) => {
    worker.addEventListener("error", () =>
      failed(new LacunaError("not-loaded", "Part of the page could not be loaded. Check the connection, and reload.")),
    );
    void match("", []).then(() => started({ worker, match }));
  });
}

/** Runs patterns one at a time in a worker of their own, and ends that worker when one takes too long. */
export function disposableMatcher(): PatternMatcher {
  let helper: Helper | undefined;
  let last: Promise<unknown> = Promise.resolve();
  const run: PatternMatcher = async (...args) => {
    const { worker, match } = (helper ??= await startHelper());
    return new Promise((done, failed) => {
      const giveUp = (): void => {
        clearTimeout(timer);
        worker.terminate();
        helper = undefined;
        failed(slowPattern());
      };
      const timer = setTimeout(giveUp, PATTERN_LIMIT_MS);
      match(...args).then((passes) => {
        clearTimeout(timer);
        done(passes);
      }, giveUp);
    });
  };
  return (...args) => {
    const result = last.then(() => run(...args));
    last = result.catch(() => undefined);
    return result;
  };
}
