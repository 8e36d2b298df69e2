import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, folderWith, recipeText } from "../testing/command.ts";
import { socrataView } from "../testing/portal.ts";
import { makeProgram } from "./program.ts";

const ROOT = new URL("../../", import.meta.url);
const PAGES = ["README.md", ...readdirSync(new URL("docs", ROOT)).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const DAY_MS = 86_400_000;

const blocksOf = (page, language) =>
  [...readFileSync(new URL(page, ROOT), "utf8").matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    ([, block]) => block,
  );

const commandsOf = (page) =>
  blocksOf(page, "sh")
    .flatMap((block) => block.replaceAll("\\\n", " ").split("\n"))
    .map((line) => line.replace(/^npx (--no )?/, "").replace(/\s+#.*/, ""))
    .filter((line) => /^lacuna( |$)/.test(line));

const needsMore = (line) => /\w:\/\/|--engine spark|--table/.test(line) && !line.includes("--print-sql");
const serves = (line) => /^lacuna($| serve| --port| --no-open)/.test(line);

/** Sales up to the present, since the manual's daily job judges as at now. */
function sales(daysAgo) {
  const days = daysAgo.map((ago) => new Date(Date.now() - ago * DAY_MS).toISOString().slice(0, 10));
  const rows = days.flatMap((day) => Array.from({ length: 20 }, (_, at) => `${day},S${at % 3},${at === 7 ? "" : at}`));
  return `sold_at,store,qty\n${rows.join("\n")}\n`;
}

/** The files that the manual's examples name. */
function exampleFolder() {
  const history = sales([8, 7, 6, 5, 4, 3, 2, 1]);
  const metadata = JSON.stringify(socrataView({ sold_at: "calendar_date", store: "text", qty: "number" }));
  return folderWith({
    "sales.csv": history,
    "history.csv": history,
    "today.csv": sales([0]),
    "sales.recipe.json": recipeText({ steps: [{ op: "dropRows", below: 0.9 }], audit: { column: "sold_at" } }),
    "2023.csv": history,
    "2024.csv": history,
    "2023.json": metadata,
    "2024.json": metadata,
  });
}

const inShell = (line, start = "") => [
  "-c",
  `lacuna() { ${start} "$0" "${COMMAND}" "$@"; }; ${line}`,
  process.execPath,
];

test("the examples are found", () => expect(PAGES.flatMap(commandsOf).length).toBeGreaterThanOrEqual(10));

describe.each(PAGES.filter((page) => commandsOf(page).length > 0))("%s", (page) => {
  const lines = commandsOf(page);
  const local = lines.filter((line) => !needsMore(line) && !serves(line));

  test.runIf(local.length > 0)("its commands run, one after another", () => {
    const cwd = exampleFolder().path(".");
    for (const line of local) {
      const { status, stderr } = spawnSync("bash", inShell(line), { cwd, encoding: "utf8" });
      expect({ line, status, stderr }).toMatchObject({ line, status: 0 });
    }
  });

  test.each(lines.filter(serves))("%s serves the page", async (line) => {
    const server = spawn("bash", inShell(line, "exec"));
    onTestFinished(() => void server.kill());
    const [banner] = await once(server.stdout, "data");
    expect(await (await fetch(/http:\S+/.exec(String(banner))[0])).text()).toContain("<title>Lacuna");
  });

  test.each(lines.filter(needsMore))("%s has options that parse", async (line) => {
    const words = spawnSync("bash", ["-c", `printf '%s\\n' ${line.replace(/ > .*/, "")}`], {
      encoding: "utf8",
    }).stdout.trim();
    const [program, action] = [makeProgram(), vi.fn<() => void>()];
    for (const command of program.commands) command.action(action);
    await program.parseAsync(words.split("\n").slice(1), { from: "user" });
    expect(action).toHaveBeenCalledOnce();
  });
});
