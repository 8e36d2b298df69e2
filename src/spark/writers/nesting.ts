import { groupBy } from "../../core/collections.ts";
import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";
import { field } from "../readers/reader.ts";
import { joined, literal } from "../sql.ts";

/** A column at its place in the record. */
export interface Leaf {
  path: readonly string[];
  value: string;
}

/** Puts the columns that were read from a struct back into it. One that was NULL stays so, unless a step wrote into it. */
export function nestedFields(leaves: readonly Leaf[], above: readonly string[] = []): [name: string, value: string][] {
  const groups = groupBy(leaves, ({ path }) => path[above.length]!);
  return [...groups].map(([key, group]) => {
    const path = [...above, key];
    if (group.some((leaf) => leaf.path.length === path.length)) {
      if (group.length === 1) return [key, group[0]!.value];
      throw new LacunaError(
        "unwritable-name",
        `A column cannot be named ${quoted(path.join("."))} beside the nested fields of that name. Choose another name, or write CSV.`,
      );
    }
    const fields = nestedFields(group, path).map(([name, value]) => `${literal(name)}, ${value}`);
    const isNull = [field(path), ...group.map(({ value }) => value)].map((value) => `${value} IS NULL`);
    return [key, `if(${joined(isNull, "AND", "")}, NULL,\n    named_struct(${fields.join(", ")}))`];
  });
}
