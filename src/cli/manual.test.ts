import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, folderWith, recipeText } from "../testing/command.ts";
import { anchorsOf, blocksOf, linksOf, PAGES, readPage, ROOT } from "../testing/manual.ts";
import { onPosix } from "../testing/platform.ts";
import { socrataView, startPortal } from "../testing/portal.ts";
import { makeProgram } from "./program.ts";

const DAY_MS = 86_400_000;

/** Commands that are too slow for this test, each with the script that runs it and the words there that do so. */
const RUN_ELSEWHERE = [
  [/^npm start$/, "scripts/test-install.js", '"start"'],
  [/^npm link$/, "scripts/test-install.js", '"link"'],
  [/^npm pack$/, "scripts/test-install.js", '"pack"'],
  [/^npm install --global --install-links git\+\S+$/, "scripts/test-install.js", '"--install-links", url'],
  [/^npm install git\+\S+$/, "scripts/test-install.js", 'checkInProject("git", url)'],
  [/^npm install (--global )?\S+\.tgz$/, "scripts/test-install.js", 'checkGlobal("tarball", tarball)'],
  [/^npm run build$/, "package.json", "npm run build"],
  [/^(\w+=\S+ )*node scripts\/spark-session\.js /, "scripts/test-spark.js", "spark-session.js"],
  [/^(\w+=\S+ )*node scripts\/test-spark\.js( |$)/, "package.json", "node scripts/test-spark.js"],
];
/** These commands are the tests and the benchmark themselves. */
const TEST_RUNNER =
  /^(npm test|npm run (test:\w+|fuzz|bench|pictures)|npx (vitest run|playwright test)|\.ci\/run)( |$)/;
const RUN_HERE = /^(\w+=\S+ )*(lacuna|npx --no lacuna|cd|cat|head|ls|mkdir|cp|echo|printf|gzip|grep|diff)( |$)/;

const serves = (line) => /^lacuna($| serve| --port| --no-open)/.test(line);
const startsSpark = (line) => /--engine spark|--table/.test(line) && !line.includes("--print-sql");
const runsHere = ({ line, needsCluster }) => !needsCluster && RUN_HERE.test(line) && !startsSpark(line);
const runsElsewhere = ({ line }) =>
  TEST_RUNNER.test(line) ||
  RUN_ELSEWHERE.some(([pattern, script, words]) => pattern.test(line) && readPage(script).includes(words));

/** Sales up to the present, since the manual's daily job judges as at now. */
function sales(daysAgo) {
  const days = daysAgo.map((ago) => new Date(Date.now() - ago * DAY_MS).toISOString().slice(0, 10));
  return days.flatMap((day) =>
    Array.from({ length: 20 }, (_, at) => ({ sold_at: day, store: `S${at % 3}`, qty: at === 7 ? "" : String(at) })),
  );
}
const HISTORY = sales([8, 7, 6, 5, 4, 3, 2, 1]);
const VIEW = socrataView({ sold_at: "calendar_date", store: "text", qty: "number" });
const csv = (rows) => `sold_at,store,qty\n${rows.map((row) => `${Object.values(row)}\n`).join("")}`;

/** A copy of `examples`, beside the files that the reference pages name without showing them. */
function exampleFolder() {
  const folder = folderWith({
    "sales.csv": csv(HISTORY),
    "history.csv": csv(HISTORY),
    "today.csv": csv(sales([0])),
    "sales.recipe.json": recipeText({ steps: [{ op: "dropRows", below: 0.9 }], audit: { column: "sold_at" } }),
    "2023.csv": csv(HISTORY),
    "2024.csv": csv(HISTORY),
    "2023.json": JSON.stringify(VIEW),
    "2024.json": JSON.stringify(VIEW),
  });
  cpSync(join(ROOT, "examples"), folder.path("examples"), { recursive: true });
  return folder.path(".");
}

function startShell(line, cwd, prefix = "") {
  // One stream keeps warnings and results in the order in which a terminal shows them.
  const script = `exec 2>&1; lacuna() { ${prefix} "$0" "${COMMAND}" "$@"; }; ${line.replace(/^npx --no /, "")}`;
  const env = { ...process.env, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  const shell = spawn("bash", ["-o", "pipefail", "-c", script, process.execPath], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  onTestFinished(() => void shell.kill());
  return shell;
}

/** Runs a command with every web address pointed at the mock portal, and returns its status and output. */
async function run(line, cwd, portal) {
  const shell = startShell(
    line.replace(/^.*/, (command) => command.replaceAll(/https?:\/\/[^/\s]+/g, portal.origin)),
    cwd,
  );
  const [stdout, stderr, [status]] = await Promise.all([
    readText(shell.stdout),
    readText(shell.stderr),
    once(shell, "close"),
  ]);
  return { status, output: stdout + stderr };
}

/** A line that holds only an ellipsis stands for lines that the page leaves out. */
function expectExcerpt(whole, excerpt) {
  for (const part of excerpt.split(/^ *…$/m)) expect(whole.replaceAll(/[ \r]+$/gm, "")).toContain(part.trim());
}

test("the pages and their commands are found", () => {
  expect(PAGES).toContain("README.md");
  expect(PAGES.flatMap(blocksOf).flatMap(({ commands }) => commands).length).toBeGreaterThan(30);
});

test("the README links to every page", () => {
  const linked = linksOf("README.md").map((link) => join(link));
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(["README.md"]);
});

describe.each(PAGES)("%s", (page) => {
  const blocks = blocksOf(page);
  const commands = blocks.flatMap((block) => block.commands);

  test("every link leads to a file, and to a heading in it", () => {
    const broken = linksOf(page).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test("every command is run by a test, or marked as needing a cluster", () => {
    const untested = commands.filter((each) => !each.needsCluster && !runsHere(each) && !runsElsewhere(each));
    expect(untested.map(({ line }) => line)).toEqual([]);
    const { scripts } = JSON.parse(readPage("package.json"));
    const named = readPage(page).match(/(?<=npm run )[\w:]+/g) ?? [];
    expect(named.filter((name) => !scripts[name])).toEqual([]);
  });

  if (!onPosix) return;

  test.runIf(commands.some(runsHere))("its commands run in order, and print what the page shows", async () => {
    const portal = await startPortal({ "abcd-1234": { view: VIEW, rows: HISTORY } });
    onTestFinished(portal.close);
    let cwd = exampleFolder();
    let printed = "";
    for (const block of blocks) {
      if (block.file) {
        mkdirSync(dirname(join(cwd, block.file.name)), { recursive: true });
        writeFileSync(join(cwd, block.file.name), block.file.text);
      }
      if (block.printed) expectExcerpt(printed, block.printed);
      if (block.written) expectExcerpt(readFileSync(join(cwd, block.written.name), "utf8"), block.written.text);
      if (block.commands.length > 0) printed = "";
      for (const command of block.commands.filter((each) => runsHere(each) && !serves(each.line))) {
        const { status, output } = await run(command.line, cwd, portal);
        expect({ line: command.line, status, output }).toEqual({ line: command.line, status: command.status, output });
        printed += output;
        cwd = join(cwd, /^cd (\S+)$/.exec(command.line)?.[1] ?? ".");
      }
    }
  });

  test.each(commands.filter(({ line }) => serves(line)))("$line serves the page", async ({ line }) => {
    const [banner] = await once(startShell(line, ROOT, "exec").stdout, "data");
    expect(await (await fetch(/http:\S+/.exec(String(banner))[0])).text()).toContain("<title>Lacuna");
  });

  const onCluster = commands.filter(({ line, needsCluster }) => needsCluster && line.startsWith("lacuna "));
  test.each(onCluster)("$line has options that parse", async ({ line }) => {
    const { stdout } = spawnSync("bash", ["-c", `printf '%s\\n' ${line.replace(/ [>|] .*/, "")}`], {
      encoding: "utf8",
    });
    const [program, action] = [makeProgram(), vi.fn<() => void>()];
    for (const command of program.commands) command.action(action);
    await program.parseAsync(stdout.trim().split("\n").slice(1), { from: "user" });
    expect(action).toHaveBeenCalledOnce();
  });
});
