import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { COMMAND, folderWith } from "../../testing/command.ts";

/** A copy of the command beside a page of its own, so that these tests need no page build. */
function installed(page) {
  const { path, start } = folderWith({ "package.json": '{ "type": "module" }' });
  cpSync(dirname(COMMAND), path("cli"), { recursive: true });
  mkdirSync(path("app"));
  if (page) writeFileSync(path("app/index.html"), page);
  return (line) => start(line, path("cli/lacuna.js"));
}

const failureOf = async (child) => Promise.all([text(child.stderr), once(child, "exit").then(([status]) => status)]);

test("serves the page and nothing beside it, on loopback, and says when its port is taken", async () => {
  const start = installed("<h1>Page</h1>");
  const [banner] = await once(start("--port 0 --no-open").stdout, "data");
  const url = new URL(/http:\S+/.exec(String(banner))[0]);
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toBe("<h1>Page</h1>");
  expect((await fetch(`${url}package.json`)).status).toBe(404);
  expect(await failureOf(start(`serve --port ${url.port}`))).toEqual([
    expect.stringContaining(`Cannot serve on port ${url.port}`),
    2,
  ]);
});

test("says when the page is not built", async () => {
  expect(await failureOf(installed()("serve --port 0"))).toEqual([expect.stringContaining("npm run build"), 2]);
});
