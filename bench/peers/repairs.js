/** Five steps that change values in the retail table, and one that drops repeated rows. */
export const STEPS = [
  { op: "trim", columns: ["customer_id"] },
  { op: "case", column: "store_id", to: "lower" },
  { op: "replace", column: "zip_code", values: [{ from: "07030", to: "07031" }] },
  { op: "replaceText", column: "amount", find: "USD ", with: "" },
  { op: "set", column: "quantity", value: 4, where: [{ column: "quantity", min: 5 }] },
  { op: "dropDuplicates" },
];

export const REPAIRED_COLUMNS = `DISTINCT * REPLACE (
  trim(customer_id) AS customer_id,
  lower(store_id) AS store_id,
  if(zip_code = '07030', '07031', zip_code) AS zip_code,
  replace(amount, 'USD ', '') AS amount,
  if(quantity::INTEGER >= 5, '4', quantity) AS quantity)`;
