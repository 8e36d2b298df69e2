import { expect, test } from "vitest";
import { cancelRowTask } from "./search.ts";
import { ALL_ROWS, getState, setState } from "./store.ts";

const chips = ["a", "b"].map((column) => ({ focus: { condition: { column, contains: "x" } } }));
const ORDER = { ...ALL_ROWS, chips, search: { text: "y" }, sort: { column: 0, descending: false } };

test.each([
  ["Searching", { search: undefined }],
  ["Sorting", { sort: undefined }],
  ["Filtering the rows", { chips: [chips[0]] }],
])("cancelling %j takes back nothing else", (task, change) => {
  setState({ rowOrder: ORDER });
  cancelRowTask(task);
  expect(getState().rowOrder).toEqual({ ...ORDER, ...change });
});
