import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";

export interface Link {
  url: URL;
  /** Set when it has the form of a link to a Socrata data set. */
  dataSet?: { origin: string; id: string };
}

const ID = "[a-z0-9]{4}-[a-z0-9]{4}";
/** The addresses of a data set's rows or metadata. Its attachments, under `/api/views/ID/files`, are files. */
const API_PATH = new RegExp(
  `^/(?:d|resource|api/(?:id|odata/v4|views/metadata/v1|(?:v\\d/)?views))/(${ID})(?:/rows|/query|/export)?(?:\\.\\w+)?/?$`,
);
const FILE_PATH = /\.\w+$|^\/(api|download)\//;
/** Years and words can have the form of an identifier. */
const PAGE_ID = new RegExp(`^(?!(19|20)\\d\\d-(19|20)\\d\\d|open-|....-data)${ID}$`);

export const isLink = (text: string): boolean => /^https?:\/\/\S+$/i.test(text);

/** False for the link of a page, whose form any site's link may have. */
export const isApiLink = ({ url }: Link): boolean => API_PATH.test(url.pathname);

function dataSetOf({ origin, hostname, pathname }: URL): Link["dataSet"] {
  const segments = FILE_PATH.test(pathname) ? [] : pathname.split("/");
  const id = API_PATH.exec(pathname)?.[1] ?? segments.findLast((segment) => PAGE_ID.test(segment));
  const documented = hostname === "dev.socrata.com" && /^\/foundry\/([\w.-]+)\//.exec(pathname)?.[1];
  return id === undefined ? undefined : { origin: documented ? `https://${documented}` : origin, id };
}

/** Without a scheme, as an address bar shows it, a link is taken for https. */
export function parseLink(text: string): Link {
  const whole = /^[\w-]+(\.[\w-]+)+(:\d+)?\//.test(text) ? `https://${text}` : text;
  if (!isLink(whole) || !URL.canParse(whole))
    throw new LacunaError("bad-link", `${quoted(text)} is not a web link. Copy the whole address, from https:// on.`);
  const url = new URL(whole);
  if (url.username || url.password)
    throw new LacunaError(
      "bad-link",
      "Lacuna signs in nowhere, and this link holds a password. Download the file, and open that.",
    );
  return { url, dataSet: dataSetOf(url) };
}

/** The token for each link. It belongs to the first portal among them, and no other host gets it. */
export function tokensFor(links: readonly Link[], token: string | undefined): (string | undefined)[] {
  if (token && !/^[!-~]+$/.test(token.trim()))
    throw new LacunaError("bad-link", "The app token has a space or a character that no token has. Copy it again.");
  const owner = links.find(({ dataSet }) => dataSet)?.dataSet?.origin;
  return links.map(({ dataSet }) => (dataSet && dataSet.origin === owner ? token?.trim() || undefined : undefined));
}
