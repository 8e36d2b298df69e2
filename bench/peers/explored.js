export const SOUGHT = "ab1";

/** Text in which every value is distinct, and dates. */
export const SORTED_COLUMNS = ["transaction_id", "timestamp"];
