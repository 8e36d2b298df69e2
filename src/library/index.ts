// The package's public entry. Every later release has to keep what is exported here.
export { LacunaError, type Warning } from "../core/errors.ts";
export type { Problem } from "../core/problems/problem.ts";
export { parseRecipe } from "../core/recipe/parse.ts";
export type { Recipe } from "../core/recipe/schema.ts";
export { openEngine } from "./open-engine.ts";
export type {
  AuditOptions,
  AuditResult,
  CheckOptions,
  CheckResult,
  CompareOptions,
  CompareResult,
  Engine,
  ExportOptions,
  ExportResult,
  Input,
  OpenOptions,
  Options,
  ReportOptions,
  ReportResult,
  ScoreResult,
  SuggestResult,
} from "./types.ts";
