import { defined } from "../collections.ts";
import { columnFinder, looseName } from "../names.ts";
import type { FileOverrides } from "../read-settings.ts";
import { withColumnSettings, withoutColumn, withRead } from "../recipe/edit-columns.ts";
import { renamed } from "../recipe/follow-header.ts";
import type { Recipe } from "../recipe/schema.ts";
import { namesFile } from "./paths.ts";

/** Makes `alias` another name of the column `kept`. What the recipe says of either then holds for it, and `kept` wins. */
export function withAlias(recipe: Recipe, kept: string, alias: string): Recipe {
  const isNamed = (name: string) => (other: string) => looseName(other) === looseName(name);
  const [own, other] = [kept, alias].map((name) => recipe.columns?.find((each) => isNamed(name)(each.name)));
  const { name: _, ...settings } = { ...other, ...own };
  const aliases = [...(own?.aliases ?? []), alias, ...(other?.aliases ?? [])];
  const contexts = recipe.contexts?.map((context) => {
    const hasWeight = columnFinder(Object.keys(context.weights ?? {}))(kept) !== undefined;
    const { weights } = withoutColumn({ version: 1, contexts: [context] }, alias).contexts![0]!;
    const required = context.required?.some(isNamed(kept)) && context.required.filter((each) => !isNamed(alias)(each));
    return { ...context, ...(hasWeight && { weights }), ...(required && { required }) };
  });
  const columns = recipe.columns?.filter((each) => each !== other);
  const joined = withColumnSettings(
    { ...recipe, columns, ...(contexts && { contexts }) },
    [kept],
    new Map([[0, { ...settings, aliases }]]),
  );
  return renamed(joined, (name) => (isNamed(alias)(name) ? kept : name));
}

export function withoutAlias(recipe: Recipe, column: string, alias: string): Recipe {
  const aliases = recipe.columns?.find(({ name }) => name === column)?.aliases?.filter((each) => each !== alias);
  return withColumnSettings(recipe, [column], new Map([[0, { aliases: aliases?.length ? aliases : undefined }]]));
}

export const withoutSourceColumn = (recipe: Recipe): Recipe =>
  withRead(withoutColumn(recipe, recipe.read?.sourceColumn ?? ""), { sourceColumn: undefined });

/** The key of `read.files` that holds a file's own settings, or would. */
export const fileKey = ({ read: { files = {} } = {} }: Recipe, name: string): string =>
  Object.hasOwn(files, name) ? name : (Object.keys(files).find((key) => namesFile(key, name)) ?? name);

/** Changes one file's read settings. An undefined value hands a setting back. */
export function withFileRead(recipe: Recipe, name: string, change: FileOverrides): Recipe {
  const key = fileKey(recipe, name);
  const { [key]: own, ...others } = recipe.read?.files ?? {};
  const settings = defined({ ...own, ...change });
  const files = Object.keys(settings).length > 0 ? { ...others, [key]: settings } : others;
  return withRead(recipe, { files: Object.keys(files).length > 0 ? files : undefined });
}
