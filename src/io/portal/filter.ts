import type { Warning } from "../../core/errors.ts";
import { listed, quoted, shortened } from "../../core/wording.ts";

type Parameter = [key: string, value: string];

/** What a portal link asks for beyond its data set. */
export interface LinkFilter {
  /** These choose rows, and are passed on to the portal. */
  applied: Parameter[];
  /** These may change the rows or columns, and are not passed on. */
  ignored: Parameter[];
}

/** Parameters that change neither the rows nor the columns. */
const HARMLESS = /^(\$order|\$\$.*|utm_.*|app_token|accessType|api_foundry|bom|cacheBust|format|fourfour|tab)$/;

export function filterOf({ pathname, searchParams }: URL, fieldNames: readonly string[]): LinkFilter {
  const filter: LinkFilter = { applied: [], ignored: [] };
  for (const [key, value] of searchParams) {
    const isField = pathname.startsWith("/resource/") && fieldNames.includes(key);
    if (isField || key === "$where" || key === "$q") filter.applied.push([key, value]);
    else if (!HARMLESS.test(key)) filter.ignored.push([key, value]);
  }
  // The portal's explorer keeps its query in the path.
  const explored = /\/query\/([^/]+)/.exec(pathname)?.[1];
  if (explored) filter.ignored.push(...new URLSearchParams(`query=${explored}`));
  return filter;
}

/** To be appended to a query string. */
export const filterQuery = ({ applied }: LinkFilter): string =>
  applied.map((parameter) => `&${parameter.map(encodeURIComponent).join("=")}`).join("");

const described = (parameters: readonly Parameter[]): string =>
  listed(parameters.map(([key, value]) => `${shortened(key, 60)}=${quoted(value)}`));

export function filterWarnings({ applied, ignored }: LinkFilter): Warning[] {
  const warnings: Warning[] = [];
  if (applied.length > 0)
    warnings.push({
      code: "filtered",
      message: `The portal was asked only for the rows that pass the link's filter: ${described(applied)}.`,
    });
  if (ignored.length > 0)
    warnings.push({
      code: "link-filter",
      message: `The link's query ${described(ignored)} was left out${applied.length > 0 ? "" : ": this is the whole data set"}.`,
    });
  return warnings;
}
