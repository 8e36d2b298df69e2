import { expect, test } from "vitest";
import { combinedName } from "./combined-file.ts";
import { inNaturalOrder, seemAlike } from "./several-files.ts";

const part = (name, text = "") => ({ name, source: new File([text], name) });

test.each([
  ["part-2.csv part-10.csv", "part-*.csv"],
  ["sales_2024-09.csv sales_2024-10.xlsx", "sales_2024-*"],
  ["12-31-2020.csv 01-02-2021.csv 02-01-2021.csv", "12-31-2020 to 02-01-2021.csv"],
  ["31.01.2021.csv 01.02.2021.csv", "31.01.2021 to 01.02.2021.csv"],
  ["Dec2023.csv Feb2024.csv April2024.csv", "Dec2023 to April2024.csv"],
  ["fees-12-2023.csv fees-01-2024.csv", "fees-*.csv"],
])("%s are in order, and are called %s", (given, name) => {
  const names = given.split(" ");
  const parts = names.toReversed().map((each) => part(each));
  expect(inNaturalOrder(parts, false).map((each) => each.name)).toEqual(names);
  expect(combinedName(names)).toBe(name);
});

test("files seem alike by their names or their headers", async () => {
  expect(await seemAlike([part("may-1.parquet"), part("june-2.xlsx")])).toBe(true);
  expect(await seemAlike([part("north.csv", "id,kg,town"), part("south.csv", "ID;kg;city")])).toBe(true);
  expect(await seemAlike([part("sales.csv", "id,shop,kg"), part("shops.csv", "shop,town")])).toBe(false);
});
