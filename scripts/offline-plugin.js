import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { transformWithOxc } from "vite";

const SOURCE = "src/offline/service-worker.ts";
const OUTPUT = "service-worker.js";

/** Writes the service worker with the list of all that was built. A change to any file makes it a new worker. */
export const offline = () => ({
  name: "offline",
  apply: "build",
  async writeBundle({ dir }) {
    const files = readdirSync(dir, { recursive: true })
      .filter((name) => statSync(join(dir, name)).isFile() && !name.endsWith(".md") && name !== OUTPUT)
      .map((name) => name.replaceAll(sep, "/"))
      .toSorted();
    const hash = createHash("sha256");
    for (const name of files) hash.update(name).update(readFileSync(join(dir, name)));
    const build = { id: hash.digest("hex").slice(0, 16), files };
    const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
    writeFileSync(join(dir, OUTPUT), `const BUILD = ${JSON.stringify(build)};\n${code}`);
  },
});
