import { gzipSync } from "node:zlib";
import { findTestChromium } from "../scripts/find-chromium.js";
import { expect, test } from "./workbench.ts";

test.use({ launchOptions: { executablePath: findTestChromium(), args: ["--js-flags=--expose-gc"] } });

test("a garbage collection in the middle of a read does not hang it", async ({ app, page }) => {
  for (const name of ["first", "second", "third"]) {
    await expect.poll(() => page.workers().length).toBeGreaterThan(0);
    await page
      .workers()
      .at(-1)
      .evaluate(() => {
        const { read } = ReadableStreamBYOBReader.prototype;
        ReadableStreamBYOBReader.prototype.read = function (view) {
          setTimeout(() => globalThis.gc());
          return read.call(this, view);
        };
      });
    await app.open(gzipSync(`${name},v\n${"1,x\n2,\n".repeat(100_000)}`), `${name}.csv.gz`);
    await expect(app.score).toHaveText("75.0%");
  }
});
