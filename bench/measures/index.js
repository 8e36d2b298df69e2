import { audit } from "./audit.js";
import { autoFill } from "./auto-fill.js";
import { combine } from "./combine.js";
import { command } from "./command.js";
import { compare } from "./compare.js";
import { drag } from "./drag.js";
import { explore } from "./explore.js";
import { exporting } from "./export.js";
import { fill } from "./fill.js";
import { formats } from "./formats.js";
import { huge } from "./huge.js";
import { keys } from "./keys.js";
import { load } from "./load.js";
import { problems } from "./problems.js";
import { profile } from "./profile.js";
import { repair } from "./repair.js";
import { rules } from "./rules.js";
import { spark } from "./spark.js";

/**
 * Every measure, under the name that --only takes. A measure has a `title`, a `legend`, its `defaultTables`, and
 * `take({ sites, table, runs })`, which gives rows for the report as objects whose keys are the headings.
 */
export const MEASURES = {
  load,
  drag,
  keys,
  profile,
  explore,
  export: exporting,
  huge,
  fill,
  "auto-fill": autoFill,
  rules,
  repair,
  problems,
  combine,
  compare,
  audit,
  formats,
  command,
  spark,
};
