// Preloaded into the command: its LACUNA_FAULT_AT-th write, rename or removal kills it or finds the disk full.
const files = require("node:fs/promises");
const { syncBuiltinESMExports } = require("node:module");

let left = Number(process.env.LACUNA_FAULT_AT);
const isKill = process.env.LACUNA_FAULT === "kill";

for (const name of isKill ? ["writeFile", "appendFile", "rename", "rm"] : ["appendFile"]) {
  const real = files[name];
  files[name] = async (path, ...rest) => {
    if (--left !== 0) return real(path, ...rest);
    if (name === "appendFile") await real(path, rest[0].slice(0, rest[0].length >> 1));
    if (isKill) process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  };
}
syncBuiltinESMExports();
