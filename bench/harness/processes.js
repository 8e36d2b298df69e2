import { setTimeout as sleep } from "node:timers/promises";

const IDLE_WINDOW_MS = 300;
/** Now and then a renderer other than the tab's keeps using a tenth of a core. */
const IDLE_CORE_SHARE = 0.2;
const IDLE_PATIENCE_SECONDS = 180;
const TELLTALE_SPIN_MS = 200;

/** Each of the browser's processes with the processor time that it used during `work`, busiest first. */
async function cpuUseDuring(page, work) {
  const session = await page.context().browser().newBrowserCDPSession();
  const list = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  const before = new Map((await list()).map(({ id, cpuTime }) => [id, cpuTime]));
  await work();
  const after = await list();
  await session.detach();
  return after
    .map(({ id, type, cpuTime }) => ({ pid: id, type, cpuMs: (cpuTime - (before.get(id) ?? 0)) * 1000 }))
    .toSorted((a, b) => b.cpuMs - a.cpuMs);
}

/** Waits until the whole browser is quiet. An idle callback would not see workers, the compiler or start-up. */
export async function waitUntilIdle(page) {
  const deadline = Date.now() + IDLE_PATIENCE_SECONDS * 1000;
  for (;;) {
    const processes = await cpuUseDuring(page, () => sleep(IDLE_WINDOW_MS));
    if (processes.reduce((sum, { cpuMs }) => sum + cpuMs, 0) < IDLE_WINDOW_MS * IDLE_CORE_SHARE) return;
    if (Date.now() > deadline) {
      throw new Error(
        `Chromium's ${processes[0].type} process stayed busy for ${IDLE_PATIENCE_SECONDS} s with nothing to do.`,
      );
    }
  }
}

/** The process that holds an idle tab and its workers. Chromium has other renderers; ours is the one that spins. */
export async function rendererPid(page) {
  const spin = (ms) => {
    const end = performance.now() + ms;
    while (performance.now() < end);
  };
  const processes = await cpuUseDuring(page, () => page.evaluate(spin, TELLTALE_SPIN_MS));
  return processes.find(({ type }) => type === "renderer").pid;
}
