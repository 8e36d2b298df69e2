import { expect, SALES, test } from "./workbench.ts";

const PIECE = "1,x\n2,\n".repeat(100_000);
const LONG = `n,v\n${PIECE.repeat(20)}`;

/** Makes the waiting worker stop at its next read of a file after `free` reads, until it is let go. */
async function holdReads(worker, free = 0) {
  await worker.evaluate((free) => {
    const released = new Promise((release) => (self.release = release));
    self.held = [];
    const { read } = ReadableStreamBYOBReader.prototype;
    ReadableStreamBYOBReader.prototype.read = async function (...args) {
      if (free-- <= 0) {
        self.isHeld = true;
        await Promise.race([released, new Promise((resume) => self.held.push(resume))]);
      }
      return read.apply(this, args);
    };
  }, free);
  return {
    reached: () => expect.poll(() => worker.evaluate(() => self.isHeld)).toBe(true),
    /** Lets the reads through one by one, until this is on screen. */
    async stepUntil(shown) {
      const step = () => worker.evaluate(() => self.held.splice(0).forEach((resume) => resume()));
      await expect.poll(async () => (await shown.isVisible()) || step(), { intervals: [500] }).toBe(true);
    },
    release: () => worker.evaluate(() => self.release()),
  };
}

async function spareWorker(page, openFiles = 0) {
  await expect.poll(() => page.workers().length).toBe(openFiles + 1);
  return page.workers().at(-1);
}

const drop = (page, text, name) =>
  page.evaluate(
    ([text, name]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [text, name],
  );

test("combining shows which file it is reading, and can be cancelled", async ({ app, page }) => {
  const reads = await holdReads(await spareWorker(page));
  await app.pick([app.file(LONG, "long-1.csv"), app.file(LONG, "long-2.csv")]);
  await app.button("Combine").click();
  await reads.stepUntil(page.getByRole("progressbar", { name: /^Reading file . of 2/ }));
  await app.button("Cancel").click();
  await expect(page.getByText("Drop a file here")).toBeVisible();
  await expect(app.alert).toHaveCount(0);
});

test("a second file dropped in the middle of a load opens after the first", async ({ app, page }) => {
  const reads = await holdReads(await spareWorker(page));
  await app.pick(app.file(LONG, "long.csv"));
  await expect(app.button("Cancel")).toBeVisible();
  await reads.reached();
  await drop(page, SALES, "sales.csv");
  await expect(page.getByText("long.csv")).toBeVisible();
  await reads.release();

  await expect(app.score).toHaveText("70.0%");
  await app.menu(/sales.csv.*2 open/, "long.csv");
  await expect(app.score).toHaveText("75.0%");
  await expect(app.kept).toContainText("4,000,000");
});

test("a load that was cancelled can be tried again, and the earlier file keeps its recipe", async ({ app, page }) => {
  await app.open(SALES);
  await app.weight("customer").fill("0");
  const reads = await holdReads(await spareWorker(page, 1));
  const long = app.file(LONG, "long.csv");
  await app.pick(long);
  await reads.reached();
  await app.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await app.pick(long);
  await expect(app.score).toHaveText("75.0%");
  await expect(app.kept).toContainText("4,000,000");
  await app.menu(/long.csv.*2 open/, "sales.csv");
  await expect(app.score).toHaveText("72.0%");
});

/** Opens the long file without its rows that have a gap, and starts an export that waits in the save dialog's stream. */
async function startHeldExport(app, page) {
  await app.open(LONG, "long.csv");
  await app.threshold.fill("0.8");
  await expect(app.kept).toContainText("keeps 2,000,000");
  await page.evaluate(() => {
    const released = new Promise((release) => (window.release = release));
    window.showSaveFilePicker = async () =>
      (await navigator.storage.getDirectory()).getFileHandle("out.csv", { create: true });
    const { write } = FileSystemWritableFileStream.prototype;
    FileSystemWritableFileStream.prototype.write = async function (bytes) {
      window.isHeld = true;
      await released;
      return write.call(this, bytes);
    };
  });
  await app.button("Export").click();
  await app.button("Save as…").click();
  await page.waitForFunction(() => window.isHeld);
}

const isWholeExport = (page) =>
  page.evaluate(async () => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("out.csv");
    return (await (await handle.getFile()).text()) === `n,v\n${"1,x\n".repeat(2_000_000)}`;
  });

test("an export keeps the recipe that it started with while sliders move", async ({ app, page }) => {
  await startHeldExport(app, page);
  await page.keyboard.press("Escape");
  await app.drag(app.weight("v"), 0);
  await expect(app.score).toHaveText("100.0%");
  await expect(app.kept).toContainText("4,000,000");
  await expect(page.getByRole("progressbar", { name: "Writing" })).toBeVisible();
  await page.evaluate(() => window.release());
  await app.drag(app.threshold, 0.1);
  await expect(page.getByRole("progressbar", { name: "Writing" })).toHaveCount(0);
  expect(await isWholeExport(page)).toBe(true);
});

test("an export that was cancelled leaves no file, and can be tried again", async ({ app, page }) => {
  await startHeldExport(app, page);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await page.evaluate(() => window.release());
  await expect(app.button("Save as…")).toBeEnabled();
  expect(await page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()))).toEqual([]);
  await app.button("Save as…").click();
  await expect(page.getByText("Wrote 2,000,000 rows")).toBeVisible();
  expect(await isWholeExport(page)).toBe(true);
});

async function tuneAndSave(app) {
  await app.open(SALES);
  await app.weight("customer").fill("0");
  await expect(app.alert).toContainText("storage is full or blocked");
  await expect(app.score).toHaveText("72.0%");
  await app.button("Export").click();
  expect((await app.download()).text).toBe(SALES);
  expect(JSON.parse((await app.download("Save recipe")).text).contexts[0].weights).toMatchObject({ customer: 0 });
}

test("full storage is reported, keeps what it held, and the work can be saved", async ({ app, page }) => {
  await app.open("a,b\n1,\n", "earlier.csv");
  await app.weight("b").fill("0");
  await expect(app.score).toHaveText("100.0%");
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await tuneAndSave(app);
  await page.reload();
  await app.open("a,b\n1,\n", "earlier.csv");
  await expect(app.score).toHaveText("100.0%");
});

test("the page starts and works where all storage is blocked", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
      Object.defineProperty(window, name, { get });
    ServiceWorkerContainer.prototype.register = LockManager.prototype.request = async () => get();
  });
  await page.reload();
  await tuneAndSave(app);
});

test("fifty files are opened, exported and closed, and nothing of them stays", async ({ app, page, context }) => {
  test.slow();
  const browser = await context.newCDPSession(page);
  const countOf = async (type) => {
    const objectGroup = "counting";
    const { result } = await browser.send("Runtime.evaluate", { expression: `${type}.prototype`, objectGroup });
    const { objects } = await browser.send("Runtime.queryObjects", { prototypeObjectId: result.objectId, objectGroup });
    // The prototype of a subclass, such as CombinedFile, is found too, and is no instance.
    const counted = await browser.send("Runtime.callFunctionOn", {
      objectId: objects.objectId,
      functionDeclaration: 'function () { return this.filter((each) => !Object.hasOwn(each, "constructor")).length; }',
    });
    await browser.send("Runtime.releaseObjectGroup", { objectGroup });
    return counted.result.value;
  };
  const retained = async () => {
    await spareWorker(page);
    // Comlink lets go of a worker in a finalizer, which runs between collections.
    for (let round = 0; round < 3; round++) {
      await browser.send("HeapProfiler.collectGarbage");
      await page.evaluate(() => new Promise((later) => setTimeout(later, 50)));
    }
    const counts = {
      workers: await countOf("Worker"),
      ports: await countOf("MessagePort"),
      files: await countOf("File"),
    };
    const { nodes } = await browser.send("Memory.getDOMCounters");
    return { ...counts, nodes, heap: (await browser.send("Runtime.getHeapUsage")).usedSize };
  };
  const use = async (from, to) => {
    for (let at = from; at < to; at++) {
      await drop(page, `n${at},v\n${PIECE.slice(0, 70_000)}`, `${at}.csv`);
      await expect(page.getByTestId("workbench")).toHaveAttribute("data-profiled", "true");
      if (at % 5 === 0) {
        await app.button("Export").click();
        await app.download();
        await page.keyboard.press("Escape");
      }
      await app.menu(`${at}.csv`, "Close this file");
    }
  };
  // The first files make the browser load and compile code, which stays.
  await use(0, 10);
  const before = await retained();
  await use(10, 50);
  const after = await retained();
  // The one worker waits for the next file.
  expect(after).toMatchObject({ workers: 1, files: 0, ports: before.ports });
  expect(after.nodes).toBeLessThan(before.nodes + 40);
  expect(after.heap - before.heap).toBeLessThan(2e6);
});

test("a long search or sort shows progress, lets a slider move, and can be cancelled", async ({ app, page }) => {
  const worker = await spareWorker(page);
  await app.open(LONG, "long.csv");
  await expect(page.getByTestId("workbench")).toHaveAttribute("data-profiled", "true");
  const [box, sort] = [page.getByRole("searchbox", { name: "Search rows" }), app.button("Sort by n")];
  for (const [task, start, weight, score] of [
    ["Searching", () => box.fill("x"), "0", "100.0%"],
    ["Sorting", () => sort.click(), "1", "75.0%"],
  ]) {
    const reads = await holdReads(worker);
    await start();
    const progress = page.getByRole("progressbar", { name: task });
    await reads.stepUntil(progress);
    await app.weight("v").fill(weight);
    await expect(app.score).toHaveText(score);
    // The edit asks again, which hides the progress until the next read. That can happen just after it was seen.
    await expect(async () => {
      await reads.stepUntil(progress);
      await app.button("Cancel").click({ timeout: 3000 });
    }).toPass();
    await reads.release();
    await app.settled();
    await expect(box).toHaveValue("");
    await expect(sort).toHaveAttribute("aria-pressed", "false");
  }
});
