import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export const socrataView = (columns: Record<string, string>, rest: object = {}) => ({
  name: "Contracts",
  attribution: "Audit office",
  category: "Spending",
  createdAt: 1_450_000_000,
  rowsUpdatedAt: 1_460_000_000,
  columns: Object.entries(columns).map(([fieldName, dataTypeName]) => ({
    fieldName,
    name: fieldName.toUpperCase().replaceAll("_", " "),
    dataTypeName,
  })),
  ...rest,
});

export interface StandIn {
  view: object;
  rows: object[];
  count?: number;
  pageRows?: number;
}

type Reply = (status: number, body: unknown, headers?: object) => true;
/** Returns true when it has answered in the portal's place. */
type Interference = (url: URL, reply: Reply, response: ServerResponse) => unknown;

/** A Socrata portal on loopback, with these data sets by id. Its rows shift between pages unless they are ordered. */
export async function startPortal(dataSets: Record<string, StandIn>, interfere?: Interference, allowsPages = true) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url!, "http://portal");
    if (allowsPages)
      response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "x-app-token");
    if (request.method === "OPTIONS") return void response.end();
    requests.push(request);
    const reply: Reply = (status, body, headers = {}) => {
      response.writeHead(status, { ...headers }).end(typeof body === "string" ? body : JSON.stringify(body));
      return true;
    };
    if (interfere?.(url, reply, response)) return;
    const [, kind, id = ""] = /^\/(api\/views|resource)\/([\w-]+)\.json$/.exec(url.pathname) ?? [];
    if (!dataSets[id]) return reply(404, { error: true, message: `Cannot find view with id ${id}` });
    const { view, rows, count = rows.length, pageRows = 50_000 } = dataSets[id];
    const query = url.searchParams;
    if (kind !== "resource") return reply(200, view);
    if (query.get("$select") === "count(*)") return reply(200, [{ count: String(count) }]);
    const start = Number(query.get("$offset") ?? 0) + (query.get("$order") === ":id" ? 0 : requests.length);
    return reply(200, rows.slice(start, start + Math.min(pageRows, Number(query.get("$limit") ?? 1000))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
