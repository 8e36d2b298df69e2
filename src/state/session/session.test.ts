import { describe, expect, test, vi } from "vitest";
import { fileChanged } from "../../io/source.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { localClient } from "../../testing/clients.ts";
import { QueryWatcher } from "../query/query-watcher.ts";
import { newDraft, newHistory } from "../recipe/history.ts";
import { goBack } from "./go-back.ts";
import { Session } from "./session.ts";
import { SliderPrefetcher } from "./slider-prefetcher.ts";

const TABLE = "town,kg\nOslo,1\n,tbd\nLima,\nLima,3\n";
const FILL = { op: "fill", column: "town", method: "mode" };

function start(content = TABLE, recipe = {}) {
  const client = localClient();
  const session = new Session(client, { source: new File([content], "a.csv"), metadata: undefined, warnings: [] });
  const statuses = [session.state.status];
  session.subscribe(() => statuses.at(-1) !== session.state.status && statuses.push(session.state.status));
  const edit = (change, gesture) => session.edit((request) => ({ recipe: { ...request.recipe, ...change } }), gesture);
  return {
    client,
    session,
    statuses,
    edit,
    read: (change, gesture) => session.edit(({ recipe: old }) => ({ recipe: withRead(old, change) }), gesture),
    weigh: (weights) => edit({ contexts: [{ name: "General", weights }] }),
    recipe: () => session.draft.request.recipe,
    score: () => session.state.result.scores.score.mean,
    reach: (status) => vi.waitFor(() => expect(session.state.status).toBe(status), { interval: 2, timeout: 20_000 }),
    showsProgress: () => vi.waitFor(() => expect(session.state.progress).toBeDefined()),
    load: () => session.load(async () => newHistory(newDraft({ recipe: { version: 1, ...recipe } }))),
  };
}

async function opened(...args) {
  const file = start(...args);
  await file.load();
  await file.reach("ready");
  file.statuses.splice(0, file.statuses.length - 1);
  return file;
}

const slowSteps = (name, args) => name === "figures" && !args.skipSlowSteps;
const newMarkers = (name, args) => name === "figures" && args.recipe.missing !== undefined;

describe("from loading", () => {
  test("to ready, and then the details and the analysis arrive", async () => {
    const { load, statuses, score, session } = start();
    await load();
    expect([statuses, score()]).toEqual([["loading", "ready"], 0.75]);
    await vi.waitFor(() => expect(session.state.analysis?.explanations).toEqual([]));
    expect(session.state.details.values.gains).toEqual([0.125, 0.125]);
  });

  test("to computing, so that the score does not wait for a slow step", async () => {
    const { load, statuses, reach, session } = start(TABLE, { steps: [FILL] });
    await load();
    await reach("ready");
    expect(statuses).toEqual(["loading", "computing", "ready"]);
    expect(session.state.result.scores.steps[0].filled).toBe(1);
  });

  test("to failed, which ends the engine", async () => {
    const { load, statuses, client } = start("");
    await expect(load()).rejects.toThrow("The file is empty");
    expect([statuses, client.isClosed]).toEqual([["loading", "failed"], true]);
  });

  test("to closed", async () => {
    const { load, statuses, client, session, showsProgress } = start();
    client.hold((name) => name === "figures");
    const loading = load();
    await showsProgress();
    session.close();
    await expect(loading).rejects.toMatchObject({ code: "cancelled" });
    expect(statuses).toEqual(["loading", "closed"]);
  });
});

describe("from ready", () => {
  test("to computing and back, for an edit and for its undo", async () => {
    const { weigh, reach, statuses, score, session } = await opened();
    weigh({ town: 0, kg: 1 });
    weigh({ town: 3, kg: 0 });
    await reach("ready");
    session.undo();
    await reach("ready");
    expect([statuses, score()]).toEqual([["ready", "computing", "ready", "computing", "ready"], 0.75]);
    expect(session.state.result.request.recipe.contexts[0].weights).toEqual({ town: 0, kg: 1 });
  });

  test("to failed when the worker dies, after which the recipe can still be edited", async () => {
    const { client, weigh, statuses, session, recipe } = await opened();
    client.die();
    weigh({ kg: 0 });
    expect([statuses, session.state.failure.stage]).toEqual([["ready", "failed"], "file"]);
    expect(recipe().contexts[0].weights).toEqual({ kg: 0 });
    await expect(session.query("describe", session.draft.request)).rejects.toMatchObject({ code: "worker-died" });
  });

  test("to failed when any query finds that the file has changed", async () => {
    const { client, statuses, session } = await opened();
    const release = client.hold((name) => name === "excerpt");
    const asked = session.query("excerpt", session.draft.request);
    release(fileChanged());
    await expect(asked).rejects.toMatchObject({ code: "file-changed" });
    expect(statuses).toEqual(["ready", "failed"]);
  });

  test("to closed, after which nothing changes", async () => {
    const { client, weigh, statuses, session, recipe } = await opened();
    session.close();
    weigh({ kg: 0 });
    expect([statuses, client.isClosed, recipe()]).toEqual([["ready", "closed"], true, { version: 1 }]);
  });
});

describe("from computing", () => {
  test("to ready with a step that cannot run, which keeps its place and the edits made meanwhile", async () => {
    const { client, edit, weigh, reach, showsProgress, session, recipe } = await opened();
    const release = client.hold(slowSteps);
    const steps = [{ ...FILL, method: "mean" }, FILL];
    edit({ steps });
    await showsProgress();
    weigh({ kg: 0 });
    release();
    await reach("ready");
    expect(session.state.result.scores.steps).toMatchObject([
      { error: expect.stringContaining("numbers") },
      { filled: 1 },
    ]);
    expect(recipe()).toMatchObject({ steps, contexts: [{ weights: { kg: 0 } }] });
    expect([session.state.history.past.length, session.state.progress]).toEqual([2, undefined]);
  });

  test("to ready when a slow step is cancelled, which switches it off as one more edit", async () => {
    const { client, edit, weigh, reach, showsProgress, session, recipe } = await opened();
    const release = client.hold(slowSteps);
    edit({ steps: [FILL] });
    await showsProgress();
    weigh({ kg: 0 });
    goBack(session);
    await reach("ready");
    expect(recipe()).toMatchObject({ steps: [{ ...FILL, enabled: false }], contexts: [{ weights: { kg: 0 } }] });
    expect(client.asked.filter(({ name, args }) => slowSteps(name, args)).every(({ signal }) => signal.aborted)).toBe(
      true,
    );
    expect([session.state.history.past.length, session.state.progress]).toEqual([3, undefined]);
    release();
    session.undo();
    await reach("ready");
    expect(session.state.result.scores.steps[0].filled).toBe(1);
  });

  test("to ready when the check of a rule is cancelled, which makes only that rule a warning", async () => {
    const [known, added] = [
      { check: "range", column: "kg", min: 2 },
      { check: "unique", columns: ["town"] },
    ];
    const { client, edit, reach, showsProgress, session, recipe } = await opened(TABLE, { rules: [known] });
    client.hold(slowSteps);
    edit({ rules: [known, added] });
    await showsProgress();
    goBack(session);
    await reach("ready");
    expect(recipe().rules).toEqual([known, { ...added, level: "warning" }]);
  });

  test("to ready when a new reading is cancelled, which keeps the weights", async () => {
    const { client, edit, weigh, reach, showsProgress, session, recipe } = await opened();
    client.hold(newMarkers);
    edit({ missing: ["tbd"] });
    await showsProgress();
    weigh({ town: 0 });
    goBack(session);
    await reach("ready");
    expect(recipe()).toEqual({ version: 1, contexts: [{ name: "General", weights: { town: 0 } }] });
    expect([session.state.history.past.length, session.state.progress]).toEqual([3, undefined]);
  });

  test("to failed for an unexpected error in a step, and to ready on a second try", async () => {
    const { client, edit, reach, showsProgress, session, statuses } = await opened();
    const release = client.hold(slowSteps);
    edit({ steps: [FILL] });
    await showsProgress();
    release(new RangeError("Out of memory"));
    await reach("failed");
    expect([session.state.failure.stage, session.state.progress]).toEqual(["steps", undefined]);
    session.retry();
    await reach("ready");
    expect(statuses).toEqual(["ready", "computing", "failed", "computing", "ready"]);
  });

  test("to closed, which cancels the work", async () => {
    const { client, edit, showsProgress, session, statuses } = await opened();
    client.hold(slowSteps);
    edit({ steps: [FILL] });
    await showsProgress();
    session.close();
    expect([statuses, client.asked.at(-1).signal.aborted]).toEqual([["ready", "computing", "closed"], true]);
  });

  test("not during a drag, whose slow steps wait until it ends", async () => {
    const { client, edit, reach, session } = await opened();
    session.beginDrag();
    edit({ steps: [{ op: "dropRows", below: 0.5 }, FILL] }, "threshold");
    await vi.waitFor(() => expect(session.state.result.isPartial).toBe(true));
    expect([session.state.status, client.asked.some(({ name, args }) => slowSteps(name, args))]).toEqual([
      "computing",
      false,
    ]);
    session.endGesture();
    await reach("ready");
  });
});

test("key presses join into one undo, and prefetched scores last until another edit", async () => {
  const { edit, reach, session } = await opened();
  const attach = () => session.setPrefetcher(new SliderPrefetcher({ gesture: "threshold" }));
  attach();
  for (const below of [0.1, 0.2]) {
    session.beginDrag();
    edit({ steps: [{ op: "dropRows", below }] }, "threshold");
    session.endDrag();
  }
  await reach("ready");
  expect([session.state.history.past.length, session.prefetcher]).toEqual([1, expect.any(SliderPrefetcher)]);

  // A reference list that arrives changes the scores of an unchanged recipe, through `amend`.
  for (const other of [() => session.amend({}), () => edit({ missing: ["tbd"] }), () => session.undo()]) {
    attach();
    other();
    expect(session.prefetcher).toBeUndefined();
  }
});

describe("from failed, after 44 was typed for the lines above a short table", () => {
  async function failed() {
    const file = await opened(`${TABLE}Rome,4\nRiga,5\n`, { contexts: [{ name: "General", weights: { kg: 2 } }] });
    file.read({ skipRows: 4 }, "skipRows");
    await file.reach("ready");
    file.read({ skipRows: 44 }, "skipRows");
    await file.reach("failed");
    return file;
  }

  test("to ready by going back to before the 4", async () => {
    const { session, reach, recipe } = await failed();
    expect(session.state.failure.error.message).toContain("after its first 44 lines");
    expect(recipe().read).toEqual({ skipRows: 44 });
    goBack(session);
    await reach("ready");
    expect(recipe()).toEqual({ version: 1, contexts: [{ name: "General", weights: { kg: 2 } }] });
  });

  test("to ready by an undo", async () => {
    const { session, reach } = await failed();
    session.undo();
    await reach("ready");
    expect([session.state.result.description.rows, session.state.failure]).toEqual([6, undefined]);
  });

  test("nowhere for an edit that leaves the settings, and without another read", async () => {
    const { session, client, edit } = await failed();
    const { length } = client.asked;
    edit({ output: { scoreColumns: true } });
    expect([session.state.status, client.asked.length]).toEqual(["failed", length]);
  });

  test("to closed", async () => {
    const { session, statuses } = await failed();
    session.close();
    expect(statuses.slice(-2)).toEqual(["failed", "closed"]);
  });
});

test("weights follow their column when the encoding is corrected, and on undo", async () => {
  const { read, weigh, reach, score, session } = await opened("año,kg\n1,\n2,3\n", {
    read: { encoding: "windows-1252" },
  });
  const names = () => session.state.result.description.columns.map(({ name }) => name);
  weigh({ "aÃ±o": 3 });
  read({ encoding: "utf-8" });
  await reach("ready");
  expect([names(), score()]).toEqual([["año", "kg"], 0.875]);
  session.undo();
  await reach("ready");
  expect([names(), score()]).toEqual([["aÃ±o", "kg"], 0.875]);
});

test("a recipe that replaces another keeps the columns that it expects, whatever its read settings", async () => {
  const { reach, session } = await opened();
  session.replace(newDraft({ recipe: { version: 1, read: { headerRows: 0 }, columns: [{ name: "town" }] } }));
  await reach("ready");
  expect(session.state.result.description.columns.at(-1)).toMatchObject({ name: "town", vanished: true });
});

test("a watched query follows edits, and rests while the analysis is stopped", async () => {
  const { session, edit, reach } = await opened();
  const gaps = [];
  const listener = { onReply: ({ data }) => gaps.push(data.columns[0].missing), onProgress() {} };
  new QueryWatcher(session, "gapSets", {}, listener).setArgs({ mostColumns: 2, mostCombinations: 9 });
  await vi.waitFor(() => expect(gaps).toEqual([1]));
  session.update({ isStopped: true });
  edit({ missing: ["tbd"] });
  await reach("ready");
  expect(gaps).toEqual([1]);
  session.update({ isStopped: false });
  await vi.waitFor(() => expect(gaps).toEqual([1, 2]));
});
