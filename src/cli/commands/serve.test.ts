import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { COMMAND, folderWith } from "../../testing/command.ts";
import { onPosix } from "../../testing/platform.ts";

/** A copy of the command beside a page of its own, so that these tests need no page build. */
function installed(page) {
  const { path, start } = folderWith({ "package.json": '{ "type": "module" }' });
  cpSync(dirname(COMMAND), path("cli"), { recursive: true });
  mkdirSync(path("app"));
  if (page) writeFileSync(path("app/index.html"), page);
  writeFileSync(path("app/a.js"), "own");
  if (onPosix) {
    symlinkSync(path("package.json"), path("app/linked.html"));
    symlinkSync(path("cli"), path("app/folder"));
  }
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

test("refuses paths and links that leave the page's folder, other hosts' names, and uploads", async () => {
  const [banner] = await once(installed("<h1>Page</h1>")("--port 0 --no-open").stdout, "data");
  const { hostname, port } = new URL(/http:\S+/.exec(String(banner))[0]);
  // Not `fetch`, which tidies the path and sets the host itself.
  const ask = async (path, options = {}) =>
    (await once(request({ hostname, port, path, ...options }).end(), "response"))[0].resume();

  const own = await ask("/a.js?v=1", { headers: { host: `localhost:${port}` } });
  expect(own.statusCode).toBe(200);
  expect(own.headers["content-security-policy"]).toContain("script-src 'self' 'wasm-unsafe-eval';");
  const outside = [
    "/../package.json",
    "/%2e%2e/package.json",
    "/..%2fpackage.json",
    "/..\\package.json",
    "/a.js%00",
    "/%",
    "/linked.html",
    "/linked",
    "/folder/lacuna.js",
  ];
  for (const path of outside) expect([path, (await ask(path)).statusCode]).toEqual([path, 404]);
  for (const host of ["example.test", `localhost.example.test:${port}`])
    expect((await ask("/", { headers: { host } })).statusCode).toBe(403);
  expect((await ask("/", { method: "POST" })).statusCode).toBe(405);
});
