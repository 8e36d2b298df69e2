import { readFileSync } from "node:fs";
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { browserVersion, VIEWPORT } from "./browser.js";

function installedVersion(packageFolder) {
  return JSON.parse(readFileSync(new URL(`${packageFolder}/package.json`, import.meta.url), "utf8")).version;
}

/** What a reader needs to judge the figures, as a Markdown list. */
export async function describeEnvironment() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const duckDb = installedVersion("../node_modules/@duckdb/duckdb-wasm");
  const nativeDuckDb = installedVersion("../node_modules/@duckdb/node-api");
  const papa = installedVersion("../../node_modules/papaparse");
  return [
    `- Hardware: ${cpus()[0]?.model.trim() ?? "unknown processor"}, ${availableParallelism()} cores, ${memory}, ${type()} ${machine()}`,
    `- Browser: Chromium ${await browserVersion()}, headless, ${VIEWPORT.width} × ${VIEWPORT.height}`,
    `- Peers: DuckDB-Wasm ${duckDb}, DuckDB for Node ${nativeDuckDb}, PapaParse ${papa}`,
  ].join("\n");
}
