/** Has the browser keep the page for use without a network, once the page itself has loaded. */
export function keepOffline(): void {
  const register = async (): Promise<unknown> => navigator.serviceWorker.register("./service-worker.js");
  // Plain HTTP and blocked storage allow no service worker. The page then works as long as its host does.
  window.addEventListener("load", () => void register().catch(() => undefined));
}
