import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const SUB_PATH = "/tools/data quality/";

/** A plain static host with a folder under a sub-path. Nothing may be cached over HTTP, and index.html redirects. */
export async function startHost(folder = "dist/app") {
  const base = encodeURI(SUB_PATH);
  const send = sirv(folder, { dev: true });
  const refused = [];
  const server = createServer((request, response) => {
    const { url } = request;
    const refuse = () => refused.push(url) && response.writeHead(404).end();
    if (!url.startsWith(base)) return refuse();
    if (url === `${base}index.html`) return response.writeHead(308, { location: base }).end();
    request.url = url.slice(base.length - 1);
    send(request, response.setHeader("Cache-Control", "no-store"), refuse);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    refused,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
