import { LacunaError } from "../core/errors.ts";

const VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** Sends requests through the proxy that the environment names, which Node's own `fetch` ignores. */
export async function followProxySettings(): Promise<void> {
  const given = VARIABLES.filter((name) => process.env[name]);
  if (given.length === 0) return;
  // The value is not shown, since it may hold a password.
  const wrong = given.find((name) => !/^https?:\/\//i.test(process.env[name]!) || !URL.canParse(process.env[name]!));
  if (wrong) throw new LacunaError("portal", `${wrong} must be an address such as http://proxy.example:3128.`);
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  // The agent announces that it is experimental, which would stand among the warnings about the data.
  process.removeAllListeners("warning");
  setGlobalDispatcher(new EnvHttpProxyAgent());
}
