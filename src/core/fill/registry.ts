import type { z } from "zod";
import type { Zod } from "../steps/step.ts";
import { quoted } from "../wording.ts";
import type { Method } from "./data.ts";

/** The options of a fill step. Each method takes some of them. */
const optionSchemas = (z: Zod) => ({
  value: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
  by: z.union([z.array(z.string()), z.string()]).optional(),
  orderBy: z.string().optional(),
  k: z.int().min(1).max(100).optional(),
  match: z.boolean().optional(),
});

export type FillOptions = z.infer<z.ZodObject<ReturnType<typeof optionSchemas>>>;
export type FillOption = keyof FillOptions;

/** A method that works a value out from the data. */
interface MethodKind {
  options: readonly FillOption[];
  /** The option that it cannot do without, and what that says. */
  requires?: [option: FillOption, meaning: string];
  /** What it needs of the table: the column as numbers, the column's texts as codes, or other columns as predictors. */
  needs?: "numbers" | "codes" | "predictors";
  /** Loaded on first use, so that the page can list the methods without their code. */
  load(): Promise<Method<FillOptions>>;
}

const byGroup = () => import("./methods/by-group.ts");
const inOrder = () => import("./methods/in-order.ts");

/** In the order in which they win a tie in a back-test: the plainest first. */
const learnedMethods = {
  lookup: {
    options: ["by"],
    requires: ["by", "the columns to look it up by"],
    needs: "codes",
    load: async () => (await byGroup()).lookup,
  },
  median: { options: ["by"], needs: "numbers", load: async () => (await byGroup()).median },
  mean: { options: ["by"], needs: "numbers", load: async () => (await byGroup()).mean },
  mode: { options: ["by"], needs: "codes", load: async () => (await byGroup()).mode },
  previous: { options: ["by", "orderBy"], load: async () => (await inOrder()).previous },
  linear: { options: ["by", "orderBy"], needs: "numbers", load: async () => (await inOrder()).linear },
  regression: {
    options: ["match"],
    needs: "predictors",
    load: async () => (await import("./methods/regression.ts")).regression,
  },
  nearest: { options: ["k"], needs: "predictors", load: async () => (await import("./methods/nearest.ts")).nearest },
} satisfies Record<string, MethodKind>;

export type LearnedMethod = keyof typeof learnedMethods;
export const LEARNED_METHODS: Record<LearnedMethod, MethodKind> = learnedMethods;

export type FillMethod = LearnedMethod | "constant" | "auto";

/** `auto` chooses among the learned methods, so it takes all their options. */
export const FILL_METHODS: Record<FillMethod, Omit<MethodKind, "load">> = {
  constant: { options: ["value"], requires: ["value", "the text or number to write"] },
  ...LEARNED_METHODS,
  auto: { options: [...new Set(Object.values(LEARNED_METHODS).flatMap(({ options }) => options))] },
};

export const isModelled = (method: string): boolean => FILL_METHODS[method as FillMethod].needs === "predictors";

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- The type of a fill is inferred from this.
export const fillSchema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("fill"),
      enabled: z.boolean().optional(),
      column: z.string(),
      method: z.enum(Object.keys(FILL_METHODS) as FillMethod[]),
      ...optionSchemas(z),
    })
    .superRefine((step, issues) => {
      const fault = (message: string): void =>
        issues.addIssue({ code: "custom", message: `the ${step.method} fill of ${quoted(step.column)} ${message}` });
      const { options, requires } = FILL_METHODS[step.method];
      const required = requires && step[requires[0]];
      // A constant may be empty text, but a list of columns may not be empty.
      if (requires && (required === undefined || (requires[0] !== "value" && String(required) === "")))
        fault(`needs "${requires[0]}": ${requires[1]}`);
      for (const option of Object.keys(optionSchemas(z)) as FillOption[])
        if (step[option] !== undefined && !options.includes(option)) fault(`takes no "${option}"`);
    });

export type Fill = z.infer<ReturnType<typeof fillSchema>>;

export const describeFill = ({ column, method }: Fill): string => `fill ${quoted(column)} by ${method}`;
