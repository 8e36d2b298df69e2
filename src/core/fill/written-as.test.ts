import { expect, test } from "vitest";
import { writerFor } from "./written-as.ts";

test.each([
  [["1,00,000", "2,500"], 12_345_678, "1,23,45,678"],
  [["100,000", "2,500"], 12_345_678, "12,345,678"],
  [["5.00-", "20.00"], -7.5, "7.50-"],
  [["-5.00", "20.00"], -7.5, "-7.50"],
])("beside %j, %d is written %j", (examples, value, text) => {
  expect(writerFor(examples, { type: "number", decimal: ".", prefix: "", suffix: "" })(value)).toBe(text);
});
