import * as z from "zod";
import { EVERY } from "../audit/types.ts";
import { FORMATS } from "../formats.ts";
import { PROBLEM_KINDS } from "../problems/kinds.ts";
import type { ReadOverrides, TableOverrides } from "../read-settings.ts";
import { spellingSchema } from "../rules/spelled.ts";
import { readLimit } from "../values/limit.ts";
import { COLUMN_TYPES, DATE_FORMATS } from "../values/types.ts";
import { compilePattern } from "./pattern.ts";
import { RULE_KINDS } from "../rules/registry.ts";
import { STEP_KINDS } from "../steps/registry.ts";
import type { Zod } from "../steps/step.ts";

// Zod would otherwise build code from strings, which a content security policy forbids.
z.config({ jitless: true });

// Handing on `z` itself would keep all of Zod in the bundle, with its messages in every language.
const builders: Zod = {
  array: z.array,
  boolean: z.boolean,
  enum: z.enum,
  int: z.int,
  literal: z.literal,
  null: z.null,
  number: z.number,
  strictObject: z.strictObject,
  string: z.string,
  union: z.union,
};

const share = z.number().min(0).max(1);
const count = z.int().min(0);
const markers = z.array(z.string());
const cellValues = z.array(z.union([z.string(), z.number(), z.boolean()]));
export const weightSchema = z.number().min(0);

const limit = z
  .union([z.number(), z.string()])
  .refine((given) => readLimit(given) !== undefined, "must be a number or an ISO date");

const readSettings = z
  .strictObject({
    format: z.enum(FORMATS),
    encoding: z.string().min(1),
    delimiter: z.string().regex(/^[^\r\n]+$/, "must be one or more characters, and no line break"),
    quote: z.string().regex(/^[!-~]?$/, "must be one ASCII character, or empty for none"),
    escape: z.enum(["double", "backslash"]),
    skipSpaces: z.boolean(),
    decimal: z.enum([".", ","]),
    skipRows: count,
    headerRows: count.max(100),
    skipFooterRows: count,
    keepEmptyRows: z.boolean(),
    sheet: z.string(),
  })
  .partial() satisfies z.ZodType<ReadOverrides>;

const fileSettings = readSettings.extend({ dateOrder: z.enum(["day-first", "month-first", "year-first"]).optional() });

const read = readSettings.extend({
  sourceColumn: z.string().regex(/\S/, "must be a name").optional(),
  files: z.record(z.string(), fileSettings).optional(),
  detected: readSettings.extend({ partitions: z.array(z.string()).optional() }).optional(),
}) satisfies z.ZodType<TableOverrides>;

const condition = z
  .strictObject({
    column: z.string(),
    in: cellValues.optional(),
    notIn: cellValues.optional(),
    present: z.literal(true).optional(),
  })
  .refine(
    (given) => [given.in, given.notIn, given.present].filter(Boolean).length === 1,
    'needs exactly one of "in", "notIn" and "present"',
  );

const column = z.strictObject({
  name: z.string(),
  aliases: z.array(z.string()).optional(),
  type: z.enum(COLUMN_TYPES).optional(),
  dateFormat: z.enum(DATE_FORMATS).optional(),
  centuryStart: z.number().int().min(1000).max(9900).optional(),
  missing: markers.optional(),
  appliesWhen: condition.optional(),
  pattern: z
    .string()
    .refine((pattern) => compilePattern(pattern), "must be a regular expression")
    .optional(),
  spelling: spellingSchema(builders).optional(),
  allowed: cellValues.optional(),
  min: limit.optional(),
  max: limit.optional(),
  minLength: count.optional(),
  maxLength: count.optional(),
});

const context = z.strictObject({
  name: z.string().min(1),
  weights: z.record(z.string(), weightSchema).optional(),
  defaultWeight: weightSchema.optional(),
  required: z.array(z.string()).optional(),
});

const [firstStep, ...otherSteps] = Object.values(STEP_KINDS).map((kind) => kind.schema(builders));

const [firstRule, ...otherRules] = Object.values(RULE_KINDS).map((kind) => kind.schema(builders));

const notProblem = z.strictObject({
  kind: z.enum(PROBLEM_KINDS),
  column: z.string().optional(),
  confidence: z.enum(["likely", "possible"]).optional(),
});

const acceptedPeriod = z.strictObject({
  period: z.string(),
  every: z.enum(EVERY).optional(),
  newLevel: z.boolean().optional(),
  note: z.string().optional(),
});

const audit = z.strictObject({
  column: z.string(),
  timeColumn: z.string().optional(),
  countColumn: z.string().optional(),
  every: z.enum(EVERY).optional(),
  timeZone: z.string().optional(),
  lateMinutes: z.number().min(0).optional(),
  minRows: count.optional(),
  minScore: share.optional(),
  baseline: z.enum(["seasonal", "mean"]).optional(),
  maxDeviations: z.number().positive().optional(),
  accepted: z.array(acceptedPeriod).optional(),
});

const output = z
  .strictObject({
    scoreColumns: z.boolean(),
    flagFilled: z.boolean(),
    escapeFormulas: z.boolean(),
    plainNumbers: z.boolean(),
    blankMissing: z.boolean(),
    rejectReasons: z.boolean(),
  })
  .partial();

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  read: read.optional(),
  missing: markers.optional(),
  columns: z.array(column).optional(),
  key: z.array(z.string()).optional(),
  rules: z.array(z.discriminatedUnion("check", [firstRule!, ...otherRules])).optional(),
  contexts: z.array(context).optional(),
  steps: z.array(z.discriminatedUnion("op", [firstStep!, ...otherSteps])).optional(),
  notProblems: z.array(notProblem).optional(),
  audit: audit.optional(),
  output: output.optional(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type ColumnSettings = z.infer<typeof column>;
export type Condition = z.infer<typeof condition>;
export type Context = z.infer<typeof context>;
export type AuditSettings = z.infer<typeof audit>;
export type AcceptedPeriod = z.infer<typeof acceptedPeriod>;
export type OutputSettings = z.infer<typeof output>;
