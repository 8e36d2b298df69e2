// Installs the package outside the checkout, from its tarball and from the last commit, and uses each install.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const CHECKOUT = resolve(import.meta.dirname, "..");
const DATA = "sales.csv --recipe sales.recipe.json";
const COMMANDS = {
  "check sales.csv": /0 rules on/,
  "suggest sales.csv": /problem/,
  [`preview ${DATA}`]: /T008/,
  [`init ${DATA}`]: /"version": 1/,
  [`score ${DATA}`]: /Score 90\.8%/,
  [`profile ${DATA}`]: /vat_id/,
  [`clean ${DATA} --out kept.parquet --rejected rejected.xlsx`]: /Kept 71 of 73/,
  [`clean clean.csv --print-sql --out parts`]: /SELECT/,
  "score kept.parquet": /over 71 rows/,
  "score rejected.xlsx": /over 2 rows/,
  "compare sales.csv next.csv --html changes.html": /The score/,
  [`backtest ${DATA} --column qty`]: /median/,
  "audit next.csv --recipe sales.recipe.json": /1 pass/,
  "publish next.csv --recipe sales.recipe.json --to lake --as-of 2024-03-12T06:00:00Z": /1 pass/,
  [`report ${DATA} --html verdict.html`]: /The data scores/,
  [`scorecard ${DATA} --html report.html`]: /Compliance/i,
};

/** Fails to compile if the types have decayed to `any`. */
const TYPE_CHECKS = `
import type { Recipe } from "lacuna";
// @ts-expect-error
export const wrong: Recipe = { version: 1, steps: [{ op: "sort" }] };
// @ts-expect-error
export const text: string = score.mean;
`;

// An enclosing `npm run` passes its own folders on in these.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_|global_)?prefix)/.test(name)),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
const install = (cwd, ...args) => run(cwd, "npm", "install", "--loglevel=error", "--no-audit", "--no-fund", ...args);

function checkCommands(folder, lacuna) {
  const lines = Object.keys(COMMANDS);
  const offered = [...run(folder, lacuna, "--help").matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  const untried = offered.filter((name) => !lines.some((line) => line.startsWith(`${name} `)));
  assert.deepEqual(untried, ["serve", "help"]);
  for (const line of lines) assert.match(run(folder, lacuna, ...line.split(" ")), COMMANDS[line]);
}

async function checkPage(folder, lacuna) {
  const server = spawn(lacuna, ["--port", "0", "--no-open"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [banner] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(banner)) ?? assert.fail("The server did not start.");
    const files = JSON.parse(/\[.*\]/.exec(await (await fetch(`${url}service-worker.js`)).text())[0]);
    assert.ok(files.includes("index.html"));
    for (const file of files) assert.equal((await fetch(url + file, { method: "HEAD" })).status, 200, file);
    for (const file of ["sales.csv", "package.json"]) assert.equal((await fetch(url + file)).status, 404, file);
  } finally {
    server.kill();
  }
}

/** The consumer is the manual's own example. */
function checkLibrary(folder) {
  const [, example] = /```ts\n([^]*?)```/.exec(readFileSync(join(CHECKOUT, "docs/library.md"), "utf8"));
  writeFileSync(join(folder, "example.ts"), example + TYPE_CHECKS);
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  const typeRoots = ["--typeRoots", join(CHECKOUT, "node_modules/@types")];
  run(folder, join(CHECKOUT, "node_modules/.bin/tsc"), "example.ts", ...options, ...typeRoots);
  rmSync(join(folder, "clean.csv"));
  assert.match(run(folder, process.execPath, "example.js"), /^0\.908/);
  assert.deepEqual(readFileSync(join(folder, "clean.csv")), readFileSync(join(CHECKOUT, "fixtures/0.1.0/clean.csv")));
  assert.match(run(folder, process.execPath, "-p", 'require("lacuna/recipe.schema.json").title'), /Lacuna recipe/);
}

function newProject(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  cpSync(join(CHECKOUT, "fixtures/0.1.0"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

async function checkInProject(name, source) {
  const folder = newProject(name);
  install(folder, source);
  const installed = readdirSync(join(folder, "node_modules")).filter((each) => !each.startsWith("."));
  assert.deepEqual(installed, ["lacuna", "zod"]);
  const lacuna = join(folder, "node_modules/.bin/lacuna");
  checkCommands(folder, lacuna);
  await checkPage(folder, lacuna);
  checkLibrary(folder);
  console.log(`From ${name}, in a project: the commands, the page and the library work.`);
}

async function checkGlobal(name, ...source) {
  const folder = newProject(`global-${name}`);
  install(folder, "--global", "--prefix", folder, ...source);
  checkCommands(folder, join(folder, "bin/lacuna"));
  await checkPage(folder, join(folder, "bin/lacuna"));
  console.log(`From ${name}, globally: the commands and the page work.`);
}

/** The README's way in: `npm start` in a fresh clone, and then `npm link`. */
async function checkClone() {
  const [clone, prefix] = [join(scratch, "clone"), newProject("linked")];
  run(scratch, "git", "clone", "--quiet", CHECKOUT, clone);
  assert.match(run(clone, "npm", "start", "--", "--help"), /Usage: lacuna/);
  execFileSync("npm", ["link"], { cwd: clone, env: { ...env, npm_config_prefix: prefix }, stdio: "pipe" });
  await checkPage(prefix, join(prefix, "bin/lacuna"));
  console.log("From a clone: npm start builds the command, and npm link installs it.");
}

const scratch = mkdtempSync(join(tmpdir(), "lacuna-install-"));
try {
  run(CHECKOUT, "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  await checkInProject("tarball", tarball);
  await checkGlobal("tarball", tarball);
  const url = `git+${pathToFileURL(CHECKOUT)}`;
  await checkInProject("git", url);
  assert.throws(() => install(scratch, "--global", "--prefix", join(scratch, "refused"), url), /add --install-links/);
  await checkGlobal("git", "--install-links", url);
  await checkClone();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
