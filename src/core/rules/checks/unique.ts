import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { KeyIds } from "../../keys/key-ids.ts";
import { RepeatFinder } from "../../keys/repeat-finder.ts";
import { RowKey } from "../../keys/row-key.ts";
import { eachRow, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) => ruleSchema(z, "unique", { columns: z.array(z.string()).min(1).optional() });
type UniqueRule = z.infer<ReturnType<typeof schema>>;

export const unique: RuleKind<UniqueRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ({ columns }) => columns,
  marksAll: true,
  readsOtherRows: true,
  expects: () => "unique",
  async passes(_, { rowCount }) {
    const [key, hashes, seen] = [new RowKey(), new RepeatFinder(rowCount), new KeyIds()];
    return [
      eachRow((columns, row) => {
        key.read(columns, row);
        hashes.add(key);
      }),
      eachRow(
        (columns, row) => {
          key.read(columns, row);
          return !hashes.mayRepeat(key) || seen.size === seen.idOf(key);
        },
        () => hashes.hasRepeats,
      ),
    ];
  },
};
