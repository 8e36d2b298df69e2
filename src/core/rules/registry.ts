import type { z } from "zod";
import { allowed } from "./checks/allowed.ts";
import { compare } from "./checks/compare.ts";
import { consistent } from "./checks/consistent.ts";
import { format } from "./checks/format.ts";
import { length } from "./checks/length.ts";
import { pattern } from "./checks/pattern.ts";
import { present } from "./checks/present.ts";
import { range } from "./checks/range.ts";
import { reference } from "./checks/reference.ts";
import { type } from "./checks/type.ts";
import { unique } from "./checks/unique.ts";
import type { RuleKind } from "./rule.ts";

/** Every kind of rule, by its `check`. */
export const RULE_KINDS = {
  present,
  type,
  format,
  range,
  length,
  pattern,
  allowed,
  reference,
  compare,
  unique,
  consistent,
};

export type Check = keyof typeof RULE_KINDS;
export type RuleOf<K extends Check> = z.infer<ReturnType<(typeof RULE_KINDS)[K]["schema"]>>;
export type Rule = RuleOf<Check>;

export const ruleKindOf = (rule: Rule): RuleKind<Rule> => RULE_KINDS[rule.check];

/** Whether a rule is of the error level, so that its violations make cells invalid. */
export const isError = ({ level }: Rule): boolean => level !== "warning";
