// Runs the tests that need Spark, all in one session of the spark-sql in SPARK_HOME or on the PATH.
// LACUNA_SPARK_MASTER, such as local[1], takes the place of its two executor processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSession } from "./spark-session.js";

const kept = process.env.LACUNA_SPARK_SESSION;
const home = kept || mkdtempSync(join(tmpdir(), "lacuna-session-"));
const end = kept ? undefined : await startSession(home);
const env = {
  SPARK_SCALA_VERSION: "2.13",
  ...process.env,
  SPARK_LOCAL_IP: "127.0.0.1",
  SPARK_HOME: home,
  LACUNA_SPARK_HOME: process.env.SPARK_HOME ?? "",
  LACUNA_SPARK_TESTS: "1",
};
const args = ["node_modules/vitest/vitest.mjs", "run", "--no-file-parallelism", ...process.argv.slice(2)];
const [status] = await once(spawn(process.execPath, args, { env, stdio: "inherit" }), "exit");
await end?.();
if (!kept) rmSync(home, { recursive: true, force: true });
process.exitCode = status ?? 1;
