// Keeps each build whole in a cache of its own. It never skips waiting, so a build stays until its last tab closes.

/** Put in front of this file by the build. */
declare const BUILD: { id: string; files: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
const { scope } = worker.registration;
/** Caches belong to the origin, where another copy may stand under another path. */
const PREFIX = `lacuna ${scope} `;
const CACHE = PREFIX + BUILD.id;
const PAGE = "index.html";
/** How long a host may be silent before the kept page is shown. */
const PATIENCE_MS = 3000;

async function keepBuild(): Promise<void> {
  // A name under assets/ holds a hash of the content, so only the other files can be stale.
  const requests = BUILD.files.map(
    (file) => new Request(scope + file, { cache: file.startsWith("assets/") ? "default" : "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function dropEarlierBuilds(): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

const kept = (file: string, cacheName?: string): Promise<Response | undefined> =>
  caches.match(scope + file, { cacheName, ignoreVary: true }).catch(() => undefined);

/** The host's page comes first, so that a reload shows an update at once. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), silence]);
  if (answer && answer.status < 500) return answer;
  const copy = await kept(PAGE, CACHE);
  // Some hosts redirect index.html to its folder, and a browser refuses a redirected response here.
  return copy ? new Response(copy.body, copy) : fresh;
}

/** Looks in every cache, since a tab may run a newer build than this worker's. */
const asset = async (file: string, request: Request): Promise<Response> => (await kept(file)) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierBuilds().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const file = request.url.slice(scope.length).replace(/[?#].*/, "") || PAGE;
  if (file === PAGE) event.respondWith(page(request));
  else if (file.startsWith("assets/") || BUILD.files.includes(file)) event.respondWith(asset(file, request));
});
