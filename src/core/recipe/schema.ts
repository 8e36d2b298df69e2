import { z } from "zod";
import { EVERY } from "../audit/types.ts";
import { FILL_METHODS, OPTIONS_OF } from "../fill/method-names.ts";
import { FORMATS } from "../formats.ts";
import type { ReadOverrides } from "../read-settings.ts";
import { readLimit } from "../values/limit.ts";
import { COLUMN_TYPES } from "../values/types.ts";
import { quoted } from "../wording.ts";
import { compilePattern } from "./pattern.ts";

// Zod would otherwise build code from strings, which a content security policy forbids.
z.config({ jitless: true });

const share = z.number().min(0).max(1);
const count = z.int().min(0);
const markers = z.array(z.string());
const cellValues = z.array(z.union([z.string(), z.number(), z.boolean()]));
export const weightSchema = z.number().min(0);

const limit = z
  .union([z.number(), z.string()])
  .refine((given) => readLimit(given) !== undefined, "must be a number or an ISO date");

const read = z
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
  type: z.enum(COLUMN_TYPES).optional(),
  dateFormat: z.enum(["day-first", "month-first", "epoch-seconds", "epoch-millis", "excel-serial"]).optional(),
  missing: markers.optional(),
  appliesWhen: condition.optional(),
  pattern: z.string().refine(compilePattern, "must be a regular expression").optional(),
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

const enabled = z.boolean().optional();

const fill = z
  .strictObject({
    op: z.literal("fill"),
    enabled,
    column: z.string(),
    method: z.enum(FILL_METHODS),
    value: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
    by: z.union([z.array(z.string()), z.string()]).optional(),
    orderBy: z.string().optional(),
    k: z.int().min(1).max(100).optional(),
    match: z.boolean().optional(),
  })
  .superRefine((step, issues) => {
    const fault = (message: string): void =>
      issues.addIssue({ code: "custom", message: `the ${step.method} fill of ${quoted(step.column)} ${message}` });
    if (step.method === "constant" && step.value === undefined) fault('needs a "value"');
    if (step.method === "lookup" && !step.by?.length) fault('needs "by": the columns to look it up by');
    for (const option of ["value", "by", "orderBy", "k", "match"] as const) {
      if (step[option] !== undefined && !OPTIONS_OF[step.method].includes(option)) fault(`takes no "${option}"`);
    }
  });

const dropRows = z
  .strictObject({ op: z.literal("dropRows"), enabled, below: share.optional(), maxMissing: count.optional() })
  .refine((step) => step.below !== undefined || step.maxMissing !== undefined, 'needs "below" or "maxMissing"');

const dropColumns = z.strictObject({ op: z.literal("dropColumns"), enabled, below: share });

const audit = z.strictObject({
  column: z.string(),
  timeColumn: z.string().optional(),
  every: z.enum(EVERY).optional(),
  timeZone: z.string().optional(),
  lateMinutes: z.number().min(0).optional(),
  minRows: count.optional(),
  minScore: share.optional(),
  baseline: z.enum(["seasonal", "mean"]).optional(),
  maxDeviations: z.number().positive().optional(),
  accepted: z.array(z.strictObject({ period: z.string(), note: z.string().optional() })).optional(),
});

const output = z
  .strictObject({
    scoreColumns: z.boolean(),
    flagFilled: z.boolean(),
    escapeFormulas: z.boolean(),
    plainNumbers: z.boolean(),
  })
  .partial();

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  read: read.optional(),
  missing: markers.optional(),
  columns: z.array(column).optional(),
  contexts: z.array(context).optional(),
  steps: z.array(z.discriminatedUnion("op", [fill, dropRows, dropColumns])).optional(),
  audit: audit.optional(),
  output: output.optional(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type ColumnSettings = z.infer<typeof column>;
export type Condition = z.infer<typeof condition>;
export type Context = z.infer<typeof context>;
export type AuditSettings = z.infer<typeof audit>;
export type Fill = z.infer<typeof fill>;
export type DropRows = z.infer<typeof dropRows>;
export type DropColumns = z.infer<typeof dropColumns>;
export type Step = NonNullable<Recipe["steps"]>[number];
export type OutputSettings = z.infer<typeof output>;
