import { expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { Engine } from "../engine.ts";

test("the worst groups are found when there are too many to hold at once", async () => {
  const rows = range(300).map((row) => `g${row % 290},${row < 280 ? 1 : ""}\n`);
  const engine = new Engine(memorySource(`g,v\n${rows.join("")},1\n`));
  const request = { recipe: { version: 1 }, column: 0, byDay: false, most: 12 };
  for (const mostHeld of [1000, 40]) {
    const { groups, total } = await engine.query("groups", { ...request, mostHeld });
    expect([total, groups[0]]).toEqual([291, expect.objectContaining({ mean: 0.5 })]);
    expect(groups.map(({ mean }) => mean)).toEqual([...range(11).map(() => 0.5), 0.75]);
  }
});
