import { expect, test } from "vitest";
import { likelyRenames } from "./renames.ts";

test.each([
  ["Last Update", "Last_Update", true],
  ["customerId", "customer_id", true],
  ["Longitude", "Long_", true],
  ["Incidence_Rate", "Incident_Rate", true],
  ["amount", "amount_eur", true],
  ["sales_2023", "sales_2024", false],
  ["point_x", "point_y", false],
  ["min_temperature", "max_temperature", false],
  ["start_date", "end_date", false],
  ["id", "idle", false],
])("%s and %s are one column: %s", (from, to, isLikely) =>
  expect(likelyRenames([from], [to]).length > 0).toBe(isLikely),
);
