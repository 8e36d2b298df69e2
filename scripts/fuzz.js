// Feeds the readers damaged files, with new seeds, for some minutes: `npm run fuzz -- MINUTES`.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

// A round takes well under a minute. Only another process can end one that hangs.
const HANG_MS = 5 * 60_000;
const until = Date.now() + Number(process.argv[2] ?? 10) * 60_000;

do {
  const seed = randomInt(2 ** 31);
  console.log(`LACUNA_SEED=${seed}`);
  const { status } = spawnSync(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", "run", "--pool=threads", "src/io/fuzz"],
    {
      env: { ...process.env, LACUNA_SEED: String(seed), LACUNA_EFFORT: "10" },
      stdio: "inherit",
      timeout: HANG_MS,
      killSignal: "SIGKILL",
    },
  );
  if (status !== 0) {
    console.error(
      `${status === null ? "A reader hung or crashed" : "A reader failed"} with LACUNA_SEED=${seed} LACUNA_EFFORT=10.`,
    );
    process.exit(1);
  }
} while (Date.now() < until);
