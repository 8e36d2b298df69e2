// Runs inside the workbench's page, as a plain script: it sees only the DOM, and keeps time on the page's own clock.
window.probe = (() => {
  const SCORE = 'output[aria-label="Data set score"]';
  const find = (selector) => document.querySelector(selector);

  const found = new Map();
  /** Searching the document in every frame would slow the frames that are timed. */
  function part(selector) {
    if (!found.get(selector)?.isConnected) found.set(selector, find(selector));
    return found.get(selector);
  }

  /** Resolves with the time at which the main thread has painted the frame that it is now preparing. */
  const framePainted = () => scheduler.postTask(() => performance.now(), { priority: "user-blocking" });

  let chosenAt;

  /** Milliseconds from the file's choice to the first painted frame of which `holds` is true. */
  async function timeUntil(holds) {
    // Watching the DOM, unlike polling each frame, takes no processor time from the work.
    await new Promise((resolve) => {
      const observer = new MutationObserver(check);
      function check() {
        if (!holds()) return;
        observer.disconnect();
        requestAnimationFrame(resolve);
      }
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      check();
    });
    return (await framePainted()) - chosenAt;
  }

  async function nextChoice(event = "change") {
    const chosen = await new Promise((resolve) => addEventListener(event, resolve, { capture: true, once: true }));
    chosenAt = chosen.timeStamp;
  }

  async function timeEdit() {
    const { edits } = readScreen();
    await nextChoice();
    return timeUntil(() => Number(find("[data-testid=workbench]").dataset.revision) > edits);
  }

  async function timeShown(selector) {
    await nextChoice();
    return timeUntil(() => find(selector));
  }

  async function timeLoad(event) {
    await nextChoice(event);
    return timeUntil(() => find(SCORE)?.dataset.mean && find(SCORE).ariaBusy !== "true");
  }

  async function timeTimeline() {
    await nextChoice("pointerdown");
    return timeUntil(() => find("[aria-label=Verdicts]") && find("svg [data-status]"));
  }

  async function timeExport() {
    await nextChoice("pointerdown");
    return timeUntil(() => find("[role=dialog] [role=status] .success"));
  }

  const timeProblems = () => timeUntil(() => find("[data-searched=true]"));

  const timeProfile = () => timeUntil(() => find("[data-profiled=true]"));

  function readScreen() {
    const workbench = part("[data-testid=workbench]");
    const grid = part('[role=grid][aria-label="Rows"]');
    const bars = [...(part("[data-testid=histogram]")?.querySelectorAll("[data-bin]") ?? [])];
    return {
      edits: Number(workbench.dataset.edits),
      summaryRevision: Number(workbench.dataset.revision),
      rowsRevision: Number(grid.dataset.revision),
      rowsBusy: grid.ariaBusy === "true",
      score: part(SCORE).dataset.mean,
      histogram: bars.map(({ dataset }) => `${dataset.count}/${dataset.passing}`).join(),
      kept: part("[data-testid=kept-count]").dataset.kept,
    };
  }

  /** Whether the summary and the rows both show the latest edit. */
  function isSettled() {
    const { edits, summaryRevision, rowsRevision, rowsBusy } = readScreen();
    return summaryRevision === edits && rowsRevision === edits && !rowsBusy;
  }

  /** Notes every input event and what every frame shows, until the returned function is called for the notes. */
  function record() {
    const inputs = [];
    const frames = [{ ...readScreen(), paintedAt: performance.now() }];
    const listening = new AbortController();
    const beforeThePage = { capture: true, signal: listening.signal };
    let deviceAt;
    for (const type of ["pointerdown", "pointermove", "keydown"]) {
      addEventListener(type, (event) => (deviceAt = event.timeStamp), beforeThePage);
    }
    addEventListener(
      "input",
      (event) => inputs.push({ at: event.timeStamp, deviceAt, editsBefore: readScreen().edits }),
      beforeThePage,
    );
    const recorded = (async () => {
      while (!listening.signal.aborted) {
        await new Promise(requestAnimationFrame);
        frames.push({ ...readScreen(), paintedAt: await framePainted() });
      }
      return { inputs, frames };
    })();
    return () => {
      listening.abort();
      return recorded;
    };
  }

  return { timeEdit, timeExport, timeLoad, timeProblems, timeProfile, timeShown, timeTimeline, isSettled, record };
})();
