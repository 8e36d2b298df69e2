import { expect, test, vi } from "vitest";
import { memorySource } from "../testing/bytes.ts";
import { EngineCache } from "./context.ts";
import { memoize } from "./memo.ts";

const CANCELLED = { code: "cancelled" };
const newCache = () => new EngineCache([{ name: "", source: memorySource("") }], {});

/** A memo whose runs end when the test says so. */
function controlled() {
  const [cache, runs] = [newCache(), []];
  const memo = memoize({
    key: (key) => key,
    keep: 2,
    compute: (context) => new Promise((resolve, reject) => runs.push({ context, resolve, reject })),
  });
  function ask(key, listeners) {
    const stop = new AbortController();
    return { result: memo({ cache, signal: stop.signal, ...listeners }, key), abort: () => stop.abort() };
  }
  return { runs, ask, peek: (key) => memo.peek({ cache }, key) };
}

test("requests for one key share a run, its progress and its result", async () => {
  const { runs, ask, peek } = controlled();
  const listeners = [vi.fn<() => void>(), vi.fn<() => void>()];
  const requests = listeners.map((onProgress) => ask("a", { onProgress }));
  runs[0].context.onProgress({ task: "Reading", done: 0.5 });
  for (const listener of listeners) expect(listener).toHaveBeenCalledExactlyOnceWith({ task: "Reading", done: 0.5 });
  expect([peek("a"), peek("b")]).toEqual([undefined, undefined]);
  runs[0].resolve(7);
  expect(await Promise.all(requests.map(({ result }) => result))).toEqual([7, 7]);
  expect([await ask("a").result, peek("a"), runs.length]).toEqual([7, 7, 1]);
});

test("a run goes on when the request that started it is cancelled and another waits", async () => {
  const { runs, ask } = controlled();
  const onProgress = vi.fn<() => void>();
  const [first, second] = [ask("a", { onProgress }), ask("a")];
  first.abort();
  await expect(first.result).rejects.toMatchObject(CANCELLED);
  runs[0].context.onProgress({ task: "Reading", done: 0.5 });
  expect([runs[0].context.signal.aborted, onProgress.mock.calls]).toEqual([false, []]);
  runs[0].resolve(7);
  expect(await second.result).toBe(7);
});

test("a run stops when all its requests are cancelled, and its end does not disturb the next run", async () => {
  const { runs, ask } = controlled();
  for (const request of [ask("a"), ask("a")]) {
    request.abort();
    await expect(request.result).rejects.toMatchObject(CANCELLED);
  }
  expect(runs[0].context.signal.aborted).toBe(true);
  const next = ask("a");
  runs[0].reject(new Error("stopped"));
  await new Promise(setImmediate);
  const joining = ask("a");
  runs[1].resolve(7);
  expect([await next.result, await joining.result, runs.length]).toEqual([7, 7, 2]);
});

test("a request that is already cancelled starts nothing", async () => {
  const { runs, ask } = controlled();
  await expect(ask("a", { signal: AbortSignal.abort() }).result).rejects.toMatchObject(CANCELLED);
  expect(runs).toEqual([]);
});

test("a failure reaches every request, and is not kept", async () => {
  const { runs, ask } = controlled();
  const requests = [ask("a"), ask("a")];
  runs[0].reject(new Error("unreadable"));
  await Promise.all(requests.map(({ result }) => expect(result).rejects.toThrow("unreadable")));
  const again = ask("a");
  runs[1].resolve(7);
  expect(await again.result).toBe(7);
});

/** The keys that have to be computed, when these are asked for in turn. */
async function computedOf(keys, bound) {
  const [context, computed] = [{ cache: newCache(), signal: new AbortController().signal }, []];
  const memo = memoize({ key: (key) => key, ...bound, compute: async (_, key) => (computed.push(key), key) });
  for (const key of keys) await memo(context, key);
  return computed;
}

test("the least recently used result goes first", async () => {
  expect(await computedOf([..."abacab"], { keep: 2 })).toEqual([..."abcb"]);
});

test("results with sizes are bounded by their sum, and one that is too large is kept alone", async () => {
  const bound = { keep: 10, sizeOf: (size) => size };
  expect(await computedOf([4, 5, 4, 3, 4, 5], bound)).toEqual([4, 5, 3, 5]);
  expect(await computedOf([1, 99, 99, 1], bound)).toEqual([1, 99, 1]);
});

test("engines share nothing", async () => {
  const memo = memoize({ key: () => "same", keep: 1, compute: async (_, value) => value });
  const resultOf = (value) => memo({ cache: newCache(), signal: new AbortController().signal }, value);
  expect([await resultOf(1), await resultOf(2)]).toEqual([1, 2]);
});
