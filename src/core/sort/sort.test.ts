import fc from "fast-check";
import { expect, test } from "vitest";
import { EngineCache } from "../../engine/context.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll, range } from "../../testing/property.ts";
import { csvOf } from "../../testing/queries.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { folded } from "../filter/fold.ts";
import { UNWATCHED } from "../job.ts";
import { descendingRows, sortColumn } from "./sort.ts";

const pieces = fc.constantFrom("a", "A", "é", "b", '"', "ж", "語", "😀", "https://example.org/", "aaaa", "~");
const texts = fc.array(fc.string({ unit: pieces, maxLength: 5 }), { minLength: 1, maxLength: 60, size: "max" });

test("text that takes many passes is sorted as if it were all in memory", () =>
  forAll(fc.tuple(texts, fc.constantFrom(0, 3)), async ([cells, listed]) => {
    const text = csvOf("id,v", [...cells.entries()]);
    const recipe = { ...plainRecipe(), read: { delimiter: ",", quote: '"', header: true, skipRows: 0 } };
    const table = await new EngineCache([{ name: "", source: memorySource(text) }], {}).file.open(recipe, UNWATCHED);
    const sorted = await sortColumn(table, 1, undefined, UNWATCHED, { keyWords: 0, texts: listed, characters: 999 });
    const keys = cells.map(folded);
    const naive = (sign) =>
      range(cells.length).toSorted(
        (a, b) => !keys[a] - !keys[b] || sign * (keys[a] < keys[b] ? -1 : Number(keys[a] > keys[b])),
      );
    expect([...sorted.rows]).toEqual(naive(1));
    expect([...(await descendingRows(sorted, UNWATCHED))]).toEqual(naive(-1));
  }));
