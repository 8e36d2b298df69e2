import { describe, expect, onTestFinished, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { startJob } from "../../engine/job.ts";
import { memorySink } from "../../testing/bytes.ts";
import { socrataView, startPortal } from "../../testing/portal.ts";
import { range } from "../../testing/property.ts";
import { download } from "./download.ts";
import { parseLink, tokensFor } from "./link.ts";

const ID = "abcd-1234";
const view = socrataView({ id: "number" });
const rows = range(25).map((id) => ({ id: String(id) }));
const patience = { tries: 3, firstWaitMs: 1, longestWaitMs: 5, silenceMs: 5000 };
const isPage = (url) => url.searchParams.has("$offset");

async function portalWith(dataSet = {}, interfere?) {
  const portal = await startPortal({ [ID]: { view, rows, pageRows: 10, ...dataSet } }, interfere);
  onTestFinished(portal.close);
  const get = async (path = `/d/${ID}`, options = {}) => {
    const link = parseLink(portal.origin + path);
    const result = await download(link, { newSink: async () => memorySink(), job: UNWATCHED, patience, ...options });
    return { ...result, text: result.sink.bytes().toString() };
  };
  return { ...portal, get };
}

describe("links", () => {
  test.each([
    "https://x.gov/d/abcd-1234",
    "x.gov/Spending/open-data/abcd-1234/about_data?tab=1#top",
    "https://x.gov/resource/abcd-1234.csv?$limit=5",
    "https://x.gov/api/views/abcd-1234/rows.csv?accessType=DOWNLOAD",
    "https://dev.socrata.com/foundry/x.gov/abcd-1234",
  ])("%s is a data set", (link) => expect(parseLink(link).dataSet).toEqual({ origin: "https://x.gov", id: ID }));

  test.each([
    "https://x.gov/files/2019-2020/spend.csv",
    "https://x.gov/api/v1/open-data/spend.csv",
    "https://x.gov/reports/2023-2024/download",
    "https://x.gov/resource/city-fees/spend.csv",
    "https://x.gov/api/views/abcd-1234/files/7f?filename=a.csv",
    "https://x.gov/download/abcd-1234/text%2Fplain",
    "https://x.gov/data-2024.xlsx",
    "https://x.gov/export?id=7",
  ])("%s is a file", (link) => expect(parseLink(link).dataSet).toBeUndefined());

  test.each(["file:///etc/hosts", "javascript:alert(1)", "sales.csv", "https://ana:secret@x.gov/a.csv"])(
    "%s is refused",
    (link) => expect(() => parseLink(link)).toThrow(/link/),
  );

  test("a token belongs to the first portal", () => {
    const links = ["a.gov/a.csv", "b.gov/d/aaaa-0000", "c.gov/d/aaaa-0000", "b.gov/d/bbbb-0000", "b.gov/b.csv"];
    expect(tokensFor(links.map(parseLink), "T")).toEqual([undefined, "T", undefined, "T", undefined]);
  });
});

describe("a portal", () => {
  test("gives every row though its pages are shorter than asked", async () => {
    const { text, name, metadata, warnings } = await (await portalWith()).get();
    expect(JSON.parse(text)).toEqual(rows);
    expect([name, metadata.source, metadata.created, warnings]).toEqual([
      `Contracts ${ID}.json`,
      "Audit office",
      "2015-12-13",
      [],
    ]);
  });

  test("keeps the digits of numbers", async () => {
    const { get } = await portalWith(
      { count: 1 },
      (url, reply) => isPage(url) && reply(200, '[{"id":9007199254740993.10}]'),
    );
    expect((await get()).text).toContain("9007199254740993.10");
  });

  const faults = {
    "not ready": (reply) => reply(202, { message: "Wait" }),
    throttled: (reply) => reply(429, { message: "Slow down" }, { "retry-after": "3600" }),
    failing: (reply) => reply(503, "<html>"),
    "cut short cleanly": (reply) => reply(200, '[{"id":"1"},{"i'),
    dropped: (_, response) =>
      response.writeHead(200, { "content-length": 999 }).write("[{", () => response.destroy()) || true,
  };
  test.each(Object.keys(faults))("is asked again when %s, a bounded number of times", async (fault) => {
    let left = 2;
    const portal = await portalWith(
      {},
      (url, ...rest) => url.search.includes("offset=10") && left-- > 0 && faults[fault](...rest),
    );
    expect(JSON.parse((await portal.get()).text)).toEqual(rows);
    left = 100;
    await expect(portal.get()).rejects.toThrow(/Try again/);
    expect(left).toBe(97);
  });

  test("that goes silent is given up", async () => {
    const { get } = await portalWith({}, isPage);
    await expect(get(undefined, { patience: { ...patience, tries: 1, silenceMs: 1000 } })).rejects.toThrow(/silent/);
  });

  test.each([24, 26])("that counts %i rows and sends 25 is refused", async (count) => {
    await expect((await portalWith({ count })).get()).rejects.toThrow(`counts ${count} rows`);
  });

  test("that cannot count is read to an empty page, with a warning", async () => {
    const { get } = await portalWith(
      {},
      (url, reply) => url.searchParams.has("$select") && reply(500, { message: "Internal error" }),
    );
    const { text, warnings } = await get();
    expect([JSON.parse(text), warnings[0].code]).toEqual([rows, "uncounted"]);
  });

  test.each([
    ["always", () => 0],
    ["once", (offset) => (offset === 20 ? 0 : offset)],
  ])("that %s repeats a page is refused, though the count fits", async (_, served) => {
    const many = range(30).map((id) => ({ id }));
    const { get } = await portalWith({ count: 30 }, (url, reply) => {
      const start = served(Number(url.searchParams.get("$offset")));
      return isPage(url) && reply(200, many.slice(start, start + 10));
    });
    await expect(get()).rejects.toThrow("same page of rows twice");
  });

  test("whose rows are all alike is read", async () => {
    const alike = range(30).map(() => ({ id: "1" }));
    expect(JSON.parse((await (await portalWith({ rows: alike })).get()).text)).toEqual(alike);
  });

  test.each([
    [`/resource/${ID}.json?id=7&$where=id>2 %26`, { id: "7", $where: "id>2 &" }, ["filtered"]],
    [`/resource/${ID}.csv?$q=x&$limit=5`, { $q: "x" }, ["filtered", "link-filter"]],
    [`/api/v3/views/${ID}/query.json?query=SELECT id`, {}, ["link-filter"]],
    [`/Fees/All/${ID}/explore/query/SELECT%20id/page/filter`, {}, ["link-filter"]],
    [`/d/${ID}?id=7`, {}, ["link-filter"]],
    [`/api/views/${ID}/rows.csv?accessType=DOWNLOAD`, {}, []],
  ])("is asked for %s with %j, and warns %j", async (path, sent, codes) => {
    const portal = await portalWith();
    const { warnings } = await portal.get(path.replaceAll(" ", "%20"));
    const filters = portal.requests
      .filter(({ url }) => url.startsWith("/resource"))
      .map(({ url }) => [...new URL(url, portal.origin).searchParams])
      .map((all) => Object.fromEntries(all.filter(([key]) => !/^\$(select|order|limit|offset)$/.test(key))));
    expect([filters, warnings.map(({ code }) => code)]).toEqual([range(4).map(() => sent), codes]);
  });

  test("that refuses a filter gives every row, with a warning", async () => {
    const { get } = await portalWith(
      {},
      (url, reply) => url.searchParams.has("$where") && reply(400, { message: "No" }),
    );
    const { text, warnings } = await get(`/resource/${ID}.json?$where=x`);
    expect([JSON.parse(text), warnings]).toMatchObject([rows, [{ code: "link-filter" }]]);
  });

  test("whose metadata fails is not read as a file", async () => {
    const { get } = await portalWith({}, (url, reply) => url.pathname.includes("views") && reply(503, "Down"));
    await expect(get(`/resource/${ID}.json`)).rejects.toThrow("503");
  });

  test("that is updated meanwhile is refused", async () => {
    let updated = 0;
    const { get } = await portalWith(
      {},
      (url, reply) => url.pathname.includes("views") && reply(200, { ...view, rowsUpdatedAt: ++updated }),
    );
    await expect(get()).rejects.toThrow("updated during the download");
  });

  test.each([
    [403, { message: "You must be logged in" }, /403: "You must be logged in".*private/],
    [404, { message: "Not found" }, /404.*Check the link/],
    [200, "<!DOCTYPE html><p>Sign in", /a web page, not the JSON/],
    [200, { name: "A story" }, /no table/],
  ])("explains %i %j", async (status, body, message) => {
    await expect((await portalWith({}, (_, reply) => reply(status, body))).get()).rejects.toThrow(message);
  });

  test("gets the token, and a host that it redirects to does not", async () => {
    const other = await portalWith();
    const portal = await portalWith(
      {},
      (url, reply) => isPage(url) && reply(302, "", { location: other.origin + url.pathname + url.search }),
    );
    expect(JSON.parse((await portal.get(undefined, { token: "T" })).text)).toEqual(rows);
    expect(portal.requests[0].headers["x-app-token"]).toBe("T");
    expect(other.requests.map(({ headers }) => headers["x-app-token"])).toEqual([undefined, undefined, undefined]);
  });

  test("can be cancelled between pages", async () => {
    const stop = new AbortController();
    const portal = await portalWith({}, (url) => void (isPage(url) && stop.abort()));
    await expect(portal.get(undefined, { job: startJob(stop.signal) })).rejects.toThrow("Cancelled");
    expect(portal.requests).toHaveLength(3);
  });
});

describe("a plain link", () => {
  test("starts over after a drop, and takes the name that the host gives", async () => {
    let tries = 0;
    const { get } = await portalWith({}, (_, reply, response) =>
      tries++ === 0
        ? response.writeHead(200, { "content-length": 999 }).write("a,b\n", () => response.destroy()) || true
        : reply(200, "a,b\n1,2\n", { "content-disposition": 'attachment; filename="../año%202024.csv"' }),
    );
    expect(await get("/export")).toMatchObject({ text: "a,b\n1,2\n", name: ".. año 2024.csv" });
  });

  test.each([
    [404, "No"],
    [401, { message: "Key needed" }],
    [200, { status: "ok" }],
  ])("that only looks like a portal's is fetched as it is, after %i %j", async (status, body) => {
    const { get } = await portalWith({}, (url, reply) =>
      url.pathname.startsWith("/api") ? reply(status, body) : reply(200, "a\n1\n"),
    );
    expect((await get("/city-fees/export")).text).toBe("a\n1\n");
  });

  test.each([
    "<html>",
    "\uFEFF<!-- sso -->\n<!DOCTYPE html>",
    `${"\n".repeat(900)}<script>location = "/login"</script>`,
    '<?xml version="1.0"?>\n<html xmlns="x">',
    'Please <a href="/login">sign in</a>',
  ])("to a web page says so (%#)", async (page) => {
    const { get } = await portalWith({}, (_, reply) => reply(200, page, { "content-type": "text/html" }));
    await expect(get("/a.csv")).rejects.toThrow("a web page");
  });

  test("that is redirected to sign in says so", async () => {
    const { get } = await portalWith({}, (url, reply) =>
      url.pathname === "/a.csv" ? reply(302, "", { location: "/users/sign_in" }) : reply(200, "Who are you?"),
    );
    await expect(get("/a.csv")).rejects.toThrow("sign-in page");
  });

  test.each(["<TITLE>,<DATE>\na,1\n", "id,body\n1,<form>\n"])("to %j is a table, even as text/html", async (text) => {
    const { get } = await portalWith({}, (_, reply) => reply(200, text, { "content-type": "text/html" }));
    expect((await get("/a.php")).text).toBe(text);
  });
});
