import type { Warning } from "../errors.ts";
import { columnSettings } from "../gaps/rules.ts";
import { columnFinder, looseName } from "../names.ts";
import { withRead } from "../recipe/edit-columns.ts";
import { withContext } from "../recipe/edit-contexts.ts";
import type { ColumnSettings, Recipe } from "../recipe/schema.ts";
import type { Rule } from "../rules/registry.ts";
import { listed, quoted } from "../wording.ts";
import { dayOf, fileNamesOf, type JsonObject, objectsOf, textOf, updatesOf } from "./json-values.ts";
import { OWN_FILE } from "./keys.ts";
import { stemOf } from "./pairing.ts";
import { readTableSchema } from "./table-schema.ts";
import type { Metadata, MetadataItems, TableSchema } from "./types.ts";

const MOST_UNCHECKED_LISTED = 30;

/** A package, one of its resources, or a bare table schema. */
export function readFrictionless(json: JsonObject): Metadata {
  const resources = Array.isArray(json["resources"]) ? objectsOf(json["resources"]) : [json];
  const publishers = objectsOf(json["contributors"]).filter(({ role, roles }) =>
    [role, roles].flat().some((each) => each === "publisher" || each === "author" || each === "creator"),
  );
  return {
    kind: "frictionless",
    title: textOf(json["title"]),
    source: textOf(json["sources"], publishers),
    category: textOf(json["category"], json["theme"], json["collection"]),
    created: dayOf(json["created"]),
    updated: dayOf(json["updated"], json["modified"], json["last_updated"]),
    updates: updatesOf(json["updates"]),
    fileNames: fileNamesOf(resources.map(({ path }) => path)),
    schemas: resources.flatMap((resource) => readTableSchema(resource, resources) ?? []),
  };
}

/** The items as a package that `readFrictionless` reads back. */
export function asFrictionless({ title, source, category, created, updated, updates }: MetadataItems): object {
  return {
    title,
    sources: source ? [{ title: source }] : undefined,
    category,
    created,
    updated,
    updates,
    resources: [],
  };
}

export const schemaNamed = ({ schemas = [] }: Metadata, fileName: string): TableSchema | undefined =>
  schemas.find(({ names }) => names.some((name) => looseName(name) === looseName(fileName))) ??
  schemas.find(({ names }) => names.some((name) => stemOf(name) !== "" && stemOf(name) === stemOf(fileName)));

/** The resource of this name, else the one that has most of these columns. */
function schemaFor(metadata: Metadata, fileName: string, names: readonly string[]): TableSchema | undefined {
  const find = columnFinder(names);
  const likeness = ({ columns }: TableSchema): number =>
    columns.filter(({ name }) => find(name) !== undefined).length / Math.max(columns.length, names.length);
  const [likest] = (metadata.schemas ?? []).toSorted((a, b) => likeness(b) - likeness(a));
  const isOnlyByPath = metadata.schemas?.length === 1 && likest!.columns.length === 0;
  return schemaNamed(metadata, fileName) ?? (likest && (isOnlyByPath || likeness(likest) >= 0.5) ? likest : undefined);
}

const union = (a: readonly string[] = [], b: readonly string[] = []): string[] => [...new Set([...a, ...b])];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const rulesFor = ({ rules }: TableSchema, file: string): Rule[] =>
  rules.map((rule) => (rule.check === "reference" && rule.file === OWN_FILE ? { ...rule, file } : rule));

/** The recipe has this rule, perhaps under a name or at another level. */
const hasRule = ({ rules = [] }: Recipe, rule: Rule): boolean =>
  rules.some(
    (own) => !own.where && isSame({ ...rule, ...own, name: undefined, tolerance: undefined, level: rule.level }, rule),
  );

/** Takes the file's schema into a recipe. Where both limit a column, the `winner` does. Markers and rules add up. */
export function withSchema(
  recipe: Recipe,
  metadata: Metadata | undefined,
  file: { name: string; columns: readonly string[] },
  winner: "recipe" | "schema" = "recipe",
): { recipe: Recipe; warnings: Warning[] } {
  if (!metadata?.schemas?.length) return { recipe, warnings: [] };
  const schema = schemaFor(metadata, file.name, file.columns);
  if (!schema) {
    const message = `No schema in the package has the name or the columns of ${quoted(file.name)}, so only its title, source and dates are used. Check that it describes this file.`;
    return { recipe, warnings: [{ code: "metadata-mismatch", message }] };
  }
  const { unchecked } = schema;
  const message = `The metadata also asks for ${listed(unchecked, unchecked.length, MOST_UNCHECKED_LISTED)}, which Lacuna does not check.`;
  const warnings = unchecked.length > 0 ? [{ code: "unchecked-constraint", message }] : [];
  if (schema.columns.length === 0) return { recipe, warnings };
  const own = columnSettings(
    recipe,
    schema.columns.map(({ name }) => name),
  );
  const merged = schema.columns.map((declared, at) => {
    const { name = declared.name, missing, appliesWhen } = own.get(at) ?? {};
    const { spelling: _, ...unspelled } = declared;
    const isRetyped = winner === "recipe" && (own.get(at)?.type ?? declared.type) !== declared.type;
    const settings = {
      ...(isRetyped ? unspelled : declared),
      ...(winner === "recipe"
        ? own.get(at)
        : { name, ...(missing && { missing }), ...(appliesWhen && { appliesWhen }) }),
    };
    return settings.missing
      ? { ...settings, missing: union(settings.missing, declared.missing ?? schema.missing) }
      : settings;
  });
  const described = new Set(own.values());
  let result: Recipe = {
    ...recipe,
    ...(schema.decimal && { read: { decimal: schema.decimal, ...recipe.read } }),
    ...(schema.missing && { missing: union(recipe.missing, schema.missing) }),
    columns: [...merged, ...(recipe.columns ?? []).filter((settings) => !described.has(settings))],
  };
  const added = rulesFor(schema, file.name).filter((rule) => !hasRule(recipe, rule));
  if (added.length > 0) result.rules = [...(recipe.rules ?? []), ...added];
  if (schema.required.length > 0)
    result = withContext(result, undefined, (context) => ({
      ...context,
      required: union(context.required, schema.required),
    }));
  return { recipe: result, warnings };
}

/** Takes out of a recipe what the file's schema put there. A setting that has been edited since stays. */
export function withoutSchema(
  recipe: Recipe,
  metadata: Metadata | undefined,
  file: { name: string; columns: readonly string[] },
): Recipe {
  const schema = metadata && schemaFor(metadata, file.name, file.columns);
  if (!schema?.columns.length) return recipe;
  const declared = new Map(schema.columns.map((settings) => [looseName(settings.name), settings as JsonObject]));
  const columns = recipe.columns?.flatMap(({ name, ...settings }): ColumnSettings[] => {
    const given = declared.get(looseName(name));
    const left = Object.entries(settings).filter(([key, value]) => !isSame(value, given?.[key]));
    return given && left.length === 0 ? [] : [{ name, ...Object.fromEntries(left) }];
  });
  const missing = isSame(recipe.missing, schema.missing) ? undefined : recipe.missing;
  const taken = rulesFor(schema, file.name);
  const rules = recipe.rules?.filter((own) => !taken.some((rule) => isSame(own, rule)));
  let result: Recipe = {
    ...recipe,
    missing,
    columns: columns?.length ? columns : undefined,
    rules: rules?.length ? rules : undefined,
  };
  if (schema.decimal && schema.decimal === recipe.read?.decimal) result = withRead(result, { decimal: undefined });
  if (schema.required.length === 0) return result;
  return withContext(result, undefined, (context) => ({
    ...context,
    required: context.required?.filter((name) => !schema.required.includes(name)),
  }));
}
