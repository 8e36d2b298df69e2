import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { LacunaError, messageOf } from "../../core/errors.ts";
import { pageFiles } from "../serve/page-files.ts";

/** The same each time, since a browser keeps recipes per port. */
const USUAL_PORT = 4517;
const LOOPBACK = "127.0.0.1";

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}

export async function serve(options: { port?: number; open: boolean }): Promise<void> {
  const page = join(dirname(realpathSync(process.argv[1]!)), "..", "app");
  if (!existsSync(join(page, "index.html")))
    throw new LacunaError("not-built", "The page is not built. Run `npm run build`.");
  const server = createServer(pageFiles(page));
  try {
    await listen(server, options.port ?? USUAL_PORT);
  } catch (error) {
    if (options.port !== undefined)
      throw new LacunaError("cannot-serve", `Cannot serve on port ${options.port}: ${messageOf(error)}.`);
    await listen(server, 0);
  }
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`Lacuna is at ${url} (Ctrl+C stops it)`);
  if (options.open && process.stdout.isTTY) {
    // Without a browser to open, the address above is all that is needed.
    await (await import("open")).default(url).catch(() => undefined);
  }
}
