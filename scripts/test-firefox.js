// Uses every tab and opens every format in Firefox, which Playwright drives only in a build of its own.
// Needs geckodriver on the PATH. LACUNA_FIREFOX names a Firefox that is not there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { By, Key, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";

const COMMAND = "dist/cli/lacuna.js";
const PATIENCE_MS = 30_000;
/** Large enough to be read in many pieces. */
const SALES = `id,customer,store,qty\r\n${'T1,C7,"Bogotá, north",2\r\nT2,,north,1\r\nT3,C9,null,\r\nT4,,,\r\n'.repeat(100_000)}`;

const folder = mkdtempSync(join(tmpdir(), "lacuna-firefox-"));
const inFolder = (name) => join(folder, name);
const lacuna = (...args) => execFileSync(process.execPath, [COMMAND, ...args], { stdio: "pipe" });

function writeOrders(name, first, end, lacksEmail = () => false) {
  const rows = Array.from({ length: end - first }, (_, line) => {
    const at = first + line;
    return `A${at},${["north", "south", "east"][at % 3]},${at % 7}.5,${lacksEmail(at) ? "" : `josé${at}@example.org`}\n`;
  });
  writeFileSync(inFolder(name), `order_id,store,fee,email\n${rows.join("")}`);
}
writeOrders("march.csv", 0, 300);
writeOrders("april.csv", 10, 320, (at) => at >= 100 && at < 150);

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
  find(
    By.xpath(`//*[self::button or self::label][normalize-space()="${text}"][not(@disabled or @aria-disabled="true")]`),
  ).click();
const shows = (text) => find(By.xpath(`//body[contains(., "${text}")]`));
const escape = () => browser.actions().sendKeys(Key.ESCAPE).perform();
const field = (label) => find(By.xpath(`//*[@id=//label[normalize-space()="${label}"]/@for]`));
const choose = (select, option) => select.findElement(By.xpath(`option[.="${option}"]`)).click();
const showTab = (name) => find(By.xpath(`//*[@role="tab"][.="${name}"]`)).click();
const hasScore = (score) => find(By.xpath(`//*[@aria-label="Data set score"][.="${score}"]`));

async function addStep(kind) {
  await showTab("Steps");
  await click("Add step");
  await find(By.xpath(`//*[@role="menuitem"][.="${kind}"]`)).click();
}

async function open(path, name, score) {
  await labelled("Open data file").sendKeys(resolve(path, name));
  await browser.wait(until.titleIs(`${name} – Lacuna`), PATIENCE_MS);
  await hasScore(score);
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
  lacuna("clean", inFolder("sales.csv"), "--recipe", recipe, "--out", inFolder("own.csv"));
  assert.ok(
    readFileSync(cleaned).equals(readFileSync(inFolder("own.csv"))),
    "The download differs from the command's.",
  );
  await escape();
}

async function startAfresh() {
  await browser.executeScript("localStorage.clear()");
  await browser.get(url);
}

async function auditAndFill() {
  await startAfresh();
  await find(By.xpath('//button[contains(., "Try the retail")]')).click();
  for (const [tab, text] of Object.entries({ Columns: "Distinct", Gaps: "Fix first", "Open data": "Compliance" })) {
    await showTab(tab);
    await shows(text);
  }
  await showTab("Timeline");
  await shows("1 of 63 periods");
  await click("Accept…");
  await labelled("Why it is accepted").sendKeys("Closed", Key.ENTER);
  await shows("0 of 63 periods");
  await addStep("Fill gaps");
  await labelled("Back-test");
  await click("Apply");
  await shows("after steps");
}

async function fixProblems() {
  await startAfresh();
  await find(By.xpath('//button[contains(., "Try the messy")]')).click();
  await showTab("Problems");
  await click("Fix all likely problems");
  await labelled("Commonest changes");
  await click("Apply");
  await shows("No likely problems");
}

async function searchAndFilter() {
  await startAfresh();
  await open(folder, "march.csv", "100.0%");
  await labelled("Search rows").sendKeys("NORTH");
  await shows("100 rows match");
  await click("Add filter");
  await choose(labelled("Condition"), "matches a pattern");
  await labelled("Regular expression").sendKeys("^A[0-9]$", Key.ENTER);
  await shows("4 rows match");
}

async function checkRepairAndReport() {
  await startAfresh();
  await open(folder, "march.csv", "100.0%");
  await showTab("Rules");
  await click("New rule");
  await choose(field("Column"), "store");
  await choose(field("Must"), "match a pattern");
  await field("Expression").clear();
  await field("Expression").sendKeys("^(north|south)$");
  await shows("100 of 300 rows");
  await click("Add rule");
  await hasScore("91.7%");

  await addStep("Replace values");
  await choose(field("Column"), "store");
  await labelled("Old value 1").sendKeys("east");
  await labelled("New value 1").sendKeys("south");
  await shows("This changes 100 cells");
  await click("Apply");
  await shows("100.0% after steps");

  await click("Export");
  await click("Report…");
  assert.match(readFileSync(await download("Download HTML", "march-report.html"), "utf8"), /91\.7%/);
}

async function compareAndCombine() {
  const openBoth = async (way) => {
    await startAfresh();
    await labelled("Open data file").sendKeys(`${inFolder("march.csv")}\n${inFolder("april.csv")}`);
    await find(By.xpath(`//label[.//strong="${way}"]`)).click();
    await click(way);
  };
  await openBoth("Compare");
  await shows("fell from 100.0% to 96.0%");
  await shows("20 added, 10 removed and 50 changed");
  await openBoth("Combine");
  await hasScore("98.0%");
  await find(By.css('[title="Show the rows of april.csv"]')).click();
  await shows("310 rows shown");
}

async function openEachFormat() {
  const april = readFileSync(inFolder("april.csv"));
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  await zip.add("april.csv", new Uint8ArrayReader(april));
  const packed = {
    "april.csv.gz": gzipSync(april),
    "april.zip": await zip.close(),
    "utf-16.csv": Buffer.from(`\uFEFF${april}`, "utf16le"),
    "windows-1252.csv": Buffer.from(String(april), "latin1"),
  };
  for (const [name, bytes] of Object.entries(packed)) writeFileSync(inFolder(name), bytes);
  const converted = ["tsv", "json", "jsonl", "xlsx", "parquet"].map((format) => `april.${format}`);
  for (const name of converted) lacuna("clean", inFolder("april.csv"), "--out", inFolder(name));
  for (const name of [...Object.keys(packed), ...converted]) {
    await startAfresh();
    await open(folder, name, "96.0%");
    await shows("josé10@example.org");
  }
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

// The last one stops the server.
const STEPS = [
  cleanAsTheCommandDoes,
  auditAndFill,
  fixProblems,
  searchAndFilter,
  checkRepairAndReport,
  compareAndCombine,
  openEachFormat,
  convertOffline,
];

try {
  await browser.get(url);
  for (const step of STEPS) {
    await step();
    console.log(`ok ${step.name}`);
  }
  console.log(`Everything that was tried works in Firefox ${(await browser.getCapabilities()).getBrowserVersion()}.`);
} catch (error) {
  console.error(`The page showed:\n${await browser.executeScript("return document.body.innerText.slice(0, 3000)")}`);
  throw error;
} finally {
  server.kill();
  await browser.quit();
  rmSync(folder, { recursive: true, force: true });
}
