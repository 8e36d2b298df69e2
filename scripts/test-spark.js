// Runs the tests that need Spark, bound to loopback. They use SPARK_HOME, or spark-sql on the PATH.
import { spawnSync } from "node:child_process";

const env = { SPARK_SCALA_VERSION: "2.13", ...process.env, SPARK_LOCAL_IP: "127.0.0.1", LACUNA_SPARK_TESTS: "1" };
const args = ["node_modules/vitest/vitest.mjs", "run", "--no-file-parallelism", ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { env, stdio: "inherit" }).status ?? 1;
