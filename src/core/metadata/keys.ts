import type { Rule } from "../rules/registry.ts";
import { listed, quoted } from "../wording.ts";
import { fileNamesOf, isObject, type JsonObject, objectsOf, textOf } from "./json-values.ts";

/** Stands for the table that the schema describes, whose file name is not known yet. */
export const OWN_FILE = "";

/** The standard writes one field as a name, and several as a list. */
const namesOf = (fields: unknown): string[] => [fields].flat().flatMap((name) => textOf(name) ?? []);

/** The standard forbids a path that leaves the package, and a link is not fetched, so both keep only their file's name. */
function pathOf({ path }: JsonObject): string | undefined {
  const [only, ...otherParts] = namesOf(path);
  if (only === undefined || otherParts.length > 0) return undefined;
  return /^[/\\~]|:|(^|[/\\])\.\.[/\\]/.test(only) ? fileNamesOf([only])[0] : only;
}

interface Package {
  resource: JsonObject;
  resources: readonly JsonObject[];
}

function foreignKey({ fields, reference }: JsonObject, { resource, resources }: Package, unchecked: string[]): Rule[] {
  const target = isObject(reference) ? reference : {};
  const [columns, keys, table] = [namesOf(fields), namesOf(target["fields"]), textOf(target["resource"])];
  const other = resources.find(({ name }) => name === table);
  const isOwn = table === undefined || other === resource || (table === "self" && !other);
  const file = isOwn ? OWN_FILE : other && pathOf(other);
  const isSingle = columns.length === 1 && keys.length === 1;
  if (isSingle && file !== undefined) return [{ check: "reference", column: columns[0]!, file, key: keys[0]! }];
  const cause = isSingle ? `its table ${quoted(table!)} is no file of this package` : "it is not of one column";
  unchecked.push(`the foreign key on ${listed(columns.map(quoted))} (${cause})`);
  return [];
}

/** A schema's `required`, `unique` and keys. They are warnings like its other constraints, so they move no score. */
export function keyRules(schema: JsonObject, within: Package, unchecked: string[]): Rule[] {
  const fieldsThatAre = (constraint: string): string[] =>
    objectsOf(schema["fields"]).flatMap(({ name, constraints }) =>
      isObject(constraints) && constraints[constraint] === true ? namesOf(name) : [],
    );
  const primary = namesOf(schema["primaryKey"]);
  const keys = [primary, ...fieldsThatAre("unique").map(namesOf), ...[schema["uniqueKeys"]].flat().map(namesOf)];
  const rules: Rule[] = [
    ...[...primary, ...fieldsThatAre("required")].map((column): Rule => ({ check: "present", column })),
    ...keys.filter((columns) => columns.length > 0).map((columns): Rule => ({ check: "unique", columns })),
    ...objectsOf(schema["foreignKeys"]).flatMap((key) => foreignKey(key, within, unchecked)),
  ];
  const distinct = new Map(rules.map((rule) => [JSON.stringify(rule), rule]));
  return [...distinct.values()].map((rule) => ({ ...rule, level: "warning" }));
}
