// Does the main job in Firefox, which Playwright drives only in a build of its own. Needs geckodriver on the PATH.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { By, Key, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";

const COMMAND = "dist/cli/lacuna.js";
const PATIENCE_MS = 30_000;
/** Large enough to be read in many pieces. */
const SALES = `id,customer,store,qty\r\n${'T1,C7,"Bogotá, north",2\r\nT2,,north,1\r\nT3,C9,null,\r\nT4,,,\r\n'.repeat(100_000)}`;

const folder = mkdtempSync(join(tmpdir(), "lacuna-firefox-"));
const inFolder = (name) => join(folder, name);

function startFirefox() {
  const options = new firefox.Options()
    .addArguments("--headless", "--width=1360", "--height=940")
    .setPreference("browser.download.folderList", 2)
    .setPreference("browser.download.dir", folder)
    .setPreference("browser.download.alwaysOpenPanel", false);
  if (process.env.LACUNA_FIREFOX) options.setBinary(process.env.LACUNA_FIREFOX);
  return firefox.Driver.createSession(options, new firefox.ServiceBuilder("geckodriver").build());
}

const server = spawn(process.execPath, [COMMAND, "--port", "0", "--no-open"]);
const [url] = /http:\S+/.exec(String(await once(server.stdout, "data")));
const browser = startFirefox();

const find = (locator) => browser.wait(until.elementLocated(locator), PATIENCE_MS);
const labelled = (label) => find(By.css(`[aria-label="${label}"]`));
const click = (text) =>
  find(By.xpath(`//*[self::button or self::label][normalize-space()="${text}"][not(@aria-disabled="true")]`)).click();
const shows = (text) => find(By.xpath(`//body[contains(., "${text}")]`));
const escape = () => browser.actions().sendKeys(Key.ESCAPE).perform();

async function open(path, name, score) {
  await labelled("Open data file").sendKeys(resolve(path, name));
  await browser.wait(until.titleIs(`${name} – Lacuna`), PATIENCE_MS);
  await browser.wait(until.elementTextIs(await labelled("Data set score"), score), PATIENCE_MS);
}

async function download(button, name) {
  const path = inFolder(name);
  await click(button);
  await browser.wait(() => existsSync(path) && statSync(path).size > 0 && !existsSync(`${path}.part`), PATIENCE_MS);
  return path;
}

async function cleanAsTheCommandDoes() {
  writeFileSync(inFolder("sales.csv"), SALES);
  await open(folder, "sales.csv", "62.5%");
  await shows("Bogotá, north");
  await labelled("Weight of customer").sendKeys(Key.HOME);
  await shows("66.7%");
  await find(By.css('input[type=range][aria-label="Minimum row score"]')).sendKeys(Key.END);
  await shows("keeps 200,000 of 400,000 rows");
  await click("Export");
  const cleaned = await download("Download", "sales-clean.csv");
  const recipe = await download("Save recipe", "sales.recipe.json");
  execFileSync(process.execPath, [
    COMMAND,
    "clean",
    inFolder("sales.csv"),
    "--recipe",
    recipe,
    "--out",
    inFolder("own.csv"),
  ]);
  assert.ok(
    readFileSync(cleaned).equals(readFileSync(inFolder("own.csv"))),
    "The download differs from the command's.",
  );
  await escape();
}

async function visitEveryTab() {
  await browser.get(url);
  await find(By.xpath('//button[contains(., "Try the retail")]')).click();
  const tabs = {
    Columns: "Distinct",
    Gaps: "Fix first",
    Timeline: "1 of 63 periods",
    "Open data": "Compliance",
    Steps: "Add step",
  };
  for (const [tab, text] of Object.entries(tabs)) {
    await find(By.xpath(`//*[@role="tab"][.="${tab}"]`)).click();
    await shows(text);
  }
  await click("Add step");
  await find(By.xpath('//*[@role="menuitem"][.="Fill gaps"]')).click();
  await labelled("Back-test");
  await click("Apply");
  await shows("after steps");
}

async function convertOffline() {
  await browser.executeScript("return navigator.serviceWorker.ready.then(() => localStorage.clear())");
  server.kill();
  await once(server, "exit");
  await browser.get(url);
  writeFileSync(inFolder("small.csv.gz"), gzipSync("a,b\n1,x\n2,\n"));
  await open(folder, "small.csv.gz", "75.0%");
  await click("Export");
  for (const format of ["parquet", "xlsx"]) {
    await find(By.css(`option[value=${format}]`)).click();
    await download("Download", `small-clean.${format}`);
  }
  await escape();
  for (const format of ["parquet", "xlsx"]) await open(folder, `small-clean.${format}`, "75.0%");
  await open("fixtures/0.1.0", "sales.summary.json", "90.8%");
}

try {
  await browser.get(url);
  for (const step of [cleanAsTheCommandDoes, visitEveryTab, convertOffline]) await step();
  console.log(`The main job works in Firefox ${(await browser.getCapabilities()).getBrowserVersion()}.`);
} finally {
  server.kill();
  await browser.quit();
  rmSync(folder, { recursive: true, force: true });
}
