import { expect, test } from "vitest";
import { nameMatch } from "./pairing.ts";

test.each([
  ["contracts.2023.json", "Contracts.2023.csv.gz", 3],
  ["contracts.2023.csv-metadata.json", "contracts.2023.csv", 3],
  ["metadata_fees.json", "fees.xlsx", 3],
  ["incidents.view.json", "incidents.rows.json", 3],
  ["datapackage.json", "linked.csv", 2],
  ["contracts.json", "contracts.2023.csv", 1],
  ["contracts.2023.json", "contracts.2024.csv", 0],
  ["fees.v1.json", "fees.v10.csv", 0],
  ["zip_codes.json", "codes.csv", 0],
  ["metadata.json", "rows.csv", 0],
])("%s matches %s by %i", (metadata, data, match) =>
  expect(nameMatch(metadata, { kind: "ckan", fileNames: ["linked.csv"] }, data)).toBe(match),
);
