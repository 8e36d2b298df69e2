import * as check from "./check.ts";
import * as columnReading from "./column-reading.ts";
import * as copy from "./copy.ts";
import * as digest from "./digest.ts";
import * as exportLosses from "./export-losses.ts";
import * as fillExamples from "./fill-examples.ts";
import * as editCell from "./edit-cell.ts";
import * as exports from "./export.ts";
import * as file from "./file.ts";
import * as fills from "./fills.ts";
import * as gaps from "./gaps.ts";
import * as parts from "./parts.ts";
import * as problemList from "./problem-list.ts";
import * as problems from "./problems.ts";
import * as recipes from "./recipes.ts";
import * as referenceList from "./reference-list.ts";
import * as rowHashes from "./row-hashes.ts";
import * as rows from "./rows.ts";
import * as rulePreview from "./rule-preview.ts";
import * as rules from "./rules.ts";
import * as scorecards from "./scorecard.ts";
import * as scores from "./scores.ts";
import * as stepPreview from "./step-preview.ts";
import * as suggestRules from "./suggest-rules.ts";
import * as timeline from "./timeline.ts";
import * as values from "./values.ts";
import * as wrongTypes from "./wrong-types.ts";

/**
 * Every query, by name. The worker, the command and the library all call this one map. Each function that a file in
 * this folder exports is a query, and its arguments and result must be able to cross to a worker.
 */
export const QUERIES = {
  ...file,
  ...parts,
  ...scores,
  ...rows,
  ...copy,
  ...editCell,
  ...values,
  ...columnReading,
  ...fillExamples,
  ...gaps,
  ...rules,
  ...suggestRules,
  ...rulePreview,
  ...referenceList,
  ...check,
  ...problems,
  ...problemList,
  ...wrongTypes,
  ...fills,
  ...stepPreview,
  ...timeline,
  ...scorecards,
  ...recipes,
  ...exports,
  ...exportLosses,
  ...rowHashes,
  ...digest,
};

export type QueryName = keyof typeof QUERIES;
export type ArgsOf<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[1];
export type ResultOf<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]>>;
