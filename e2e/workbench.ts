import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const SALES = [
  "id,customer,store,sold_at,qty,note",
  'T1,C7,north,2024-03-01 09:00,2,"gift, wrapped"',
  "T2,,north,2024-03-01 09:30,1,",
  "T3,C9,south,null,4,",
  "T4,,,2024-03-01 11:00,,",
  '"T5",C7,Bogotá,2024-03-02 10:00,03,',
  "",
].join("\r\n");

export async function seriousFaults(page, within = "html") {
  const { violations } = await new AxeBuilder({ page }).include(within).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}

function drive(page, testInfo) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const app = {
    button,
    score: page.getByRole("status", { name: "Data set score" }),
    kept: page.getByTestId("kept-count"),
    grid: page.getByRole("grid", { name: "Rows" }),
    alert: page.getByRole("alert"),
    threshold: page.getByRole("slider", { name: "Minimum row score" }),
    weight: (name) => page.getByRole("slider", { name: `Weight of ${name}`, exact: true }),
    radio: (name) => page.getByRole("radio", { name }),
    rowNumbers: () => app.grid.getByRole("rowheader"),
    path: (name) => testInfo.outputPath(name),
    file(content, name = "sales.csv") {
      writeFileSync(app.path(name), content);
      return app.path(name);
    },
    pick: (paths) => page.getByLabel("Open data file").setInputFiles(paths),
    async open(content, name = "sales.csv") {
      const path = app.file(content, name);
      await app.pick(path);
      await expect(page).toHaveTitle(`${name} – Lacuna`);
      await app.settled();
      return path;
    },
    async settled() {
      await expect(app.score).toHaveAttribute("aria-busy", "false");
      await expect(app.grid).toHaveAttribute("aria-busy", "false");
    },
    async menu(trigger, item) {
      await page.getByRole("button", { name: trigger }).first().click();
      await page.getByRole("menu").getByText(item, { exact: true }).click();
    },
    /** Drags a slider by the mouse from where it stands to a share of its track. */
    async drag(slider, to) {
      const box = await slider.boundingBox();
      const at = (share) => [box.x + 7 + share * (box.width - 14), box.y + box.height / 2];
      await page.mouse.move(...at(Number(await slider.inputValue())));
      await page.mouse.down();
      await page.mouse.move(...at(to), { steps: 8 });
      await page.mouse.up();
    },
    /** Clicks a button, and returns the name and bytes of the download that follows. */
    async download(name = "Download") {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      const bytes = readFileSync(await download.path());
      return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
    },
    command: (...args) =>
      execFileSync(process.execPath, ["dist/cli/lacuna.js", ...args], { encoding: "utf8", stdio: "pipe" }),
  };
  return app;
}

/** Gives each test the open page, and fails it on any error that the page logs. */
export const test = base.extend({
  app: async ({ page }, provide, testInfo) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`http://127.0.0.1:${process.env.LACUNA_TEST_PORT}/`);
    // The page starts its worker in the same step in which it begins to listen for drops.
    await expect.poll(() => page.workers().length).toBeGreaterThan(0);
    let allowed;
    await provide({ ...drive(page, testInfo), allowErrors: (pattern) => (allowed = pattern) });
    expect(errors.filter((error) => !allowed?.test(error))).toEqual([]);
  },
});
