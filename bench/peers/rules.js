const where = (test) => `count(*) FILTER (${test})`;
const ZIPS = ["98901", "91483", "98122", "02134"];

/** One rule for each column of the retail table, with the SQL that counts the rows that break it. */
export const RULES = [
  {
    rule: { check: "unique", columns: ["transaction_id"] },
    broken: "count(transaction_id) - count(DISTINCT transaction_id)",
  },
  {
    rule: { check: "pattern", column: "customer_id", pattern: "^[^0]{10}$" },
    broken: where("NOT regexp_matches(customer_id, '^[^0]{10}$')"),
  },
  { rule: { check: "length", column: "store_id", min: 6, max: 6 }, broken: where("length(store_id) <> 6") },
  {
    rule: { check: "allowed", column: "zip_code", values: ZIPS },
    broken: where(`zip_code NOT IN (${ZIPS.map((zip) => `'${zip}'`)})`),
  },
  {
    rule: { check: "type", column: "timestamp", type: "date" },
    broken: `count("timestamp") - count(TRY_CAST("timestamp" AS TIMESTAMP))`,
  },
  { rule: { check: "present", column: "product_id" }, broken: where("product_id IS NULL") },
  {
    rule: { check: "range", column: "quantity", min: 1, max: 4 },
    broken: where("quantity::INTEGER NOT BETWEEN 1 AND 4"),
  },
  { rule: { check: "range", column: "amount", max: 450 }, broken: where("amount[5:]::DOUBLE > 450") },
];
