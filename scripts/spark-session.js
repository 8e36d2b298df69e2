// One long-lived spark-sql for many scripts, since its start takes longer than most of them. It makes a folder that
// serves as SPARK_HOME, whose bin/spark-sql hands its script to that session.
//
// As a program, `node scripts/spark-session.js FOLDER` keeps a session until it is ended. Tests use that one when
// LACUNA_SPARK_SESSION names the folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const SETTINGS = [
  "spark.driver.bindAddress=127.0.0.1",
  "spark.driver.host=127.0.0.1",
  "spark.ui.enabled=false",
  "spark.ui.showConsoleProgress=false",
  "spark.sql.catalogImplementation=in-memory",
  "spark.sql.shuffle.partitions=2",
  "spark.locality.wait=0",
  // A file system of Hadoop's own, which stands in for a cluster's.
  `spark.hadoop.fs.viewfs.mounttable.lake.link./tmp=file:${tmpdir()}`,
];
const [SUCCEEDED, ENDED] = ["lacuna.test.succeeded", "lacuna.test.ended"];

const standIn = (socketPath) => `#!${process.execPath}
const { json } = require("node:stream/consumers");
require("node:http")
  .request({ socketPath: ${JSON.stringify(socketPath)}, method: "POST" }, async (response) => {
    const { status, stdout, stderr } = await json(response);
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    process.exitCode = status;
  })
  .end(JSON.stringify(process.argv.slice(2)));
`;

/** Gives a function that reads the stream's lines up to the next that ends a script. */
function linesUpToEnd(stream) {
  const lines = createInterface(stream)[Symbol.asyncIterator]();
  return async (isEnd) => {
    const read = [];
    for (let next = await lines.next(); !next.done && !isEnd(next.value); next = await lines.next())
      read.push(next.value);
    return read;
  };
}

const scriptsOwn = (lines) =>
  lines.flatMap((line) => (/^spark-sql|^Time taken|lacuna\.test\./.test(line) ? [] : `${line}\n`)).join("");

function startSpark(home) {
  const { SPARK_HOME, LACUNA_SPARK_MASTER = "local-cluster[2,1,1024]" } = process.env;
  const settings = [...SETTINGS, `spark.sql.warehouse.dir=${join(home, "warehouse")}`];
  const child = spawn(
    SPARK_HOME ? join(SPARK_HOME, "bin", "spark-sql") : "spark-sql",
    ["--master", LACUNA_SPARK_MASTER, ...settings.flatMap((each) => ["--conf", each]), "-S"],
    {
      cwd: home,
      env: {
        SPARK_SCALA_VERSION: "2.13",
        ...process.env,
        SPARK_LOCAL_IP: "127.0.0.1",
        LC_ALL: "C.UTF-8",
        // The prompt keeps its history in the user's home.
        SPARK_SUBMIT_OPTS: `-Xss64m ${process.env.SPARK_SUBMIT_OPTS ?? ""} -Duser.home=${home}`,
      },
    },
  );
  child.stdin.on("error", () => {});
  const [output, log] = [linesUpToEnd(child.stdout), linesUpToEnd(child.stderr)];
  let scripts = 0;
  return {
    child,
    /** At the prompt, `source` stops at a script's first error as `-f` does, but Spark lives on. */
    async run(sql) {
      const script = join(home, "script.sql");
      writeFileSync(script, `${sql}\n;\nSET ${SUCCEEDED}=1;\n`);
      // Each stream gets a last line: the setting, and the complaint that there is no such file.
      const end = `${ENDED}${++scripts}`;
      child.stdin.write(`source ${script};\nSET ${end}=1;\nsource ${end};\n`);
      const [lines, errors] = await Promise.all([
        output((line) => line === `${end}\t1`),
        log((line) => line.includes(`${end} is not a file`)),
      ]);
      return {
        status: lines.includes(`${SUCCEEDED}\t1`) ? 0 : 1,
        stdout: scriptsOwn(lines),
        stderr: scriptsOwn(errors),
      };
    },
  };
}

/** Settings, temporary views and cached data last for one script. Tables of the catalogue stay. */
async function forget(spark) {
  const { stdout } = await spark.run("RESET; USE default; CLEAR CACHE; SHOW VIEWS");
  const views = stdout.split("\n").filter((name) => /^\w+$/.test(name));
  await spark.run(views.map((name) => `DROP VIEW IF EXISTS ${name};`).join("\n"));
}

/** Of the arguments, only the script and the `spark.sql` settings that a session can change take effect. */
function scriptOf(args) {
  const settings = args.filter((each) => /^spark\.sql\.(?!catalogImplementation|warehouse)/.test(each));
  return settings.map((each) => `SET ${each};\n`).join("") + readFileSync(args[args.indexOf("-f") + 1], "utf8");
}

/** Gives a function that ends the session. Spark starts with the first script, and again if one ends it. */
export async function startSession(home) {
  const socketPath = join(home, "socket");
  mkdirSync(join(home, "bin"), { recursive: true });
  rmSync(socketPath, { force: true });
  writeFileSync(join(home, "bin", "package.json"), "{}");
  writeFileSync(join(home, "bin", "spark-sql"), standIn(socketPath), { mode: 0o755 });
  let spark;
  let queue = Promise.resolve();
  const isRunning = () => spark?.child.exitCode === null && spark.child.signalCode === null;
  const server = createServer(async (request, response) => {
    const sql = scriptOf(await json(request));
    queue = queue.then(async () => {
      if (!isRunning()) spark = startSpark(home);
      response.end(JSON.stringify(await spark.run(sql)));
      await forget(spark);
    });
  });
  await once(server.listen(socketPath), "listening");
  return async () => {
    server.close();
    if (isRunning() && spark.child.kill()) await once(spark.child, "exit");
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const end = await startSession(resolve(process.argv[2]));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => end().then(() => process.exit()));
}
