import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND } from "../testing/command.ts";
import { startPortal } from "../testing/portal.ts";

const score = (link, env) =>
  new Promise((done) =>
    execFile(process.execPath, [COMMAND, "score", link, "--json"], { env }, (_, stdout, stderr) =>
      done({ stdout, stderr }),
    ),
  );

/** A file's host, and a proxy that tunnels to it alone, or refuses. */
async function start(refuses = false) {
  const host = await startPortal({}, (_, reply) => reply(200, "id,fee\na,1\n"));
  const target = new URL(host.origin);
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    if (refuses) return void client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const server = connect(Number(target.port), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => server.destroy())
      .pipe(server)
      .pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void [host, proxy].forEach((each) => each.close()));
  return { target: target.host, tunnels, address: `http://127.0.0.1:${proxy.address().port}` };
}

test("a link is fetched through the proxy, unless NO_PROXY names its host", async () => {
  const { target, tunnels, address } = await start();
  for (const NO_PROXY of ["", "127.0.0.1"]) {
    const { stdout, stderr } = await score(`http://${target}/a.csv`, { HTTP_PROXY: address, NO_PROXY });
    expect([stderr, JSON.parse(stdout).rows, tunnels]).toEqual(["", 1, [target]]);
  }
});

test("HTTPS_PROXY is asked for an https link, and its refusal is passed on", async () => {
  const { target, tunnels, address } = await start(true);
  const { stderr } = await score(`https://${target}/a.csv`, { HTTPS_PROXY: address });
  expect([tunnels[0], stderr]).toEqual([target, expect.stringMatching(/Proxy.*407/)]);
});

test("a proxy that is no address is named, without its password", async () => {
  const { target } = await start();
  const { stderr } = await score(`https://${target}/a.csv`, { HTTPS_PROXY: "ana:secret@127.0.0.1" });
  expect(stderr).toBe("lacuna: HTTPS_PROXY must be an address such as http://proxy.example:3128.\n");
});
