import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** Builds the command, the workbench and the peers' page for production, and serves the pages on loopback while `work` runs. */
export async function withSites(work) {
  const folder = mkdtempSync(join(tmpdir(), "lacuna-bench-site-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const servers = [];
  const serve = async (root, outDir) => {
    const config = { root, logLevel: "error", build: { outDir } };
    await build(config);
    const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0, open: false } });
    servers.push(server);
    return `http://127.0.0.1:${server.httpServer.address().port}/`;
  };
  try {
    await build({ root: PROJECT, logLevel: "error", build: { ssr: true, outDir: join(folder, "command") } });
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    return await work({
      command: join(folder, "command", "lacuna.js"),
      workbench: await serve(PROJECT, join(folder, "workbench")),
      peers: await serve(join(PROJECT, "bench", "peers"), join(folder, "peers")),
    });
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}
