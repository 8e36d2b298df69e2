import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** The Markdown pages of the manual, as paths from the root of the repository. */
export const PAGES: string[] = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" }).map((name) => join("docs", name)),
].filter((name) => name.endsWith(".md"));

interface Command {
  /** The command without its comment, and with its here-document if it has one. */
  line: string;
  /** 0, unless a comment says `# exits with N`. */
  status: number;
  /** Whether `# needs a cluster` follows the command, or stands above it in its block. */
  needsCluster: boolean;
}

export interface Block {
  commands: Command[];
  /** A block opened with, say, `csv title="a.csv"` is a file that the page's later commands can read. */
  file?: { name: string; text: string };
  /** A block opened with, say, `csv output="b.csv"` shows a file that the commands wrote. */
  written?: { name: string; text: string };
  /** A `text` block that directly follows a shell block shows what its commands print. */
  printed?: string;
}

const FENCE = /^( *)```(.*)\n([^]*?)^\1```$/gm;
const COMMAND_LINE = /^.*<<-? *['"]?(\w+)['"]?.*\n[^]*?^\1$|^.*\S.*$/gm;
const SHELL = /^(sh|bash|shell|console)\b/;
const CLUSTER_MARK = "# needs a cluster";

export const readPage = (page: string): string => readFileSync(join(ROOT, page), "utf8");

function commandsIn(script: string): Command[] {
  const lines = script.replaceAll(/\\\n\s*/g, "").match(COMMAND_LINE) ?? [];
  return lines.flatMap((text, at) => {
    if (text.startsWith("#")) return [];
    const isMarkedAbove = lines.slice(0, at).some((above) => above.startsWith(CLUSTER_MARK));
    return {
      line: text.includes("\n") ? text : text.replace(/\s+# .*/, ""),
      status: Number(/# exits with (\d)/.exec(text)?.[1] ?? 0),
      needsCluster: isMarkedAbove || text.includes(CLUSTER_MARK),
    };
  });
}

/** The fenced blocks of a page. The commands are those of shell blocks, and the `run:` lines of CI workflows. */
export function blocksOf(page: string): Block[] {
  const source = readPage(page);
  const fences = [...source.matchAll(FENCE)];
  return fences.map(({ 1: indent, 2: info = "", 3: body = "", index }, at) => {
    const text = body.replaceAll(new RegExp(`^${indent}`, "gm"), "");
    const [, role, name] = /(title|output)="(.+?)"/.exec(info) ?? [];
    if (name) return { commands: [], [role === "title" ? "file" : "written"]: { name, text } };
    const followsShell = SHELL.test(fences[at - 1]?.[2] ?? "") && source.slice(0, index).trimEnd().endsWith("```");
    if (info === "text" && followsShell) return { commands: [], printed: text };
    if (SHELL.test(info)) return { commands: commandsIn(text) };
    const workflowLines = /^ya?ml\b/.test(info) ? (text.match(/(?<=\brun: ).*/g) ?? []) : [];
    return { commands: commandsIn(workflowLines.join("\n")) };
  });
}

const proseOf = (page: string): string => readPage(page).replaceAll(FENCE, "");

/** The targets of a page's links and pictures, apart from web addresses. */
export function linksOf(page: string): string[] {
  const prose = proseOf(page).replaceAll(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, target]) => target!);
}

/** The anchors that GitHub gives to a page's headings. */
export function anchorsOf(page: string): string[] {
  const slugs = (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, at) => {
    const repeats = slugs.slice(0, at).filter((earlier) => earlier === slug).length;
    return repeats === 0 ? slug : `${slug}-${repeats}`;
  });
}
