// Installs a folder's locked packages unless they are there already, so that a fresh clone needs no separate step.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Lacuna needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const folder = process.argv[2] ?? ".";
const stamp = join(folder, "node_modules", ".lockfile-hash");
const hash = createHash("sha256")
  .update(readFileSync(join(folder, "package-lock.json")))
  .digest("hex");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
  // After an `npm install` by hand the packages are right, and only the stamp is old.
  const command = existsSync(join(folder, "node_modules")) ? "install" : "ci";
  // Without scripts, since `prepare` would build what the caller is about to build.
  execSync(`npm ${command} --include=dev --ignore-scripts --no-audit --no-fund`, { cwd: folder, stdio: "inherit" });
  writeFileSync(stamp, hash);
}
