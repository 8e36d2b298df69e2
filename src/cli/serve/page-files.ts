import { realpathSync, statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join, sep } from "node:path";
import sirv from "sirv";
import { CONTENT_POLICY } from "./policy.ts";

/** Any other name is a site that has pointed itself at this machine. The port is free, since a tunnel changes it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** The build's names need no escapes, so a path is checked exactly as sirv will read it. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)+$/;

const HEADERS = new Map([
  ["Content-Security-Policy", `${CONTENT_POLICY}; frame-ancestors 'none'`],
  ["X-Content-Type-Options", "nosniff"],
]);

/** Sirv follows symbolic links, wherever they lead. */
function isFileWithin(root: string, path: string): boolean {
  try {
    const real = realpathSync(join(root, path));
    return real.startsWith(root + sep) && statSync(real).isFile();
  } catch {
    return false;
  }
}

/** Answers with the files in a folder, and with nothing else. */
export function pageFiles(folder: string): RequestListener {
  const root = realpathSync(folder);
  const send = sirv(root, { dev: true, etag: true, extensions: [] });
  return (request, response) => {
    const refuse = (status: number, text: string): void =>
      void response.writeHead(status, { "Content-Type": "text/plain" }).end(text);
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    if (!OWN_HOST.test(request.headers.host ?? "")) return refuse(403, "Open Lacuna at 127.0.0.1 or localhost.");
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.setHeader("Allow", "GET, HEAD");
      return refuse(405, "Lacuna only serves its page.");
    }
    const path = request.url!.replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    if (!PLAIN_PATH.test(path) || !isFileWithin(root, path)) return refuse(404, "Not found.");
    request.url = path;
    send(request, response);
  };
}
