/** Hours east of UTC. CST is North America's, as in e-mail, and BST Britain's. IST has three common meanings, and is left out. */
const NAMES_BY_HOURS: [hours: number, names: string][] = [
  [-10, "HST"],
  [-9, "AKST HDT"],
  [-8, "PST AKDT"],
  [-7, "MST PDT"],
  [-6, "CST MDT"],
  [-5, "EST CDT COT PET"],
  [-4, "AST EDT"],
  [-3.5, "NST"],
  [-3, "ADT ART BRT"],
  [-2.5, "NDT"],
  [0, "Z UT UTC GMT WET"],
  [1, "CET MET MEZ BST WEST WAT"],
  [2, "CEST MEST MESZ EET CAT SAST"],
  [3, "EEST MSK EAT TRT"],
  [5, "PKT"],
  [5.75, "NPT"],
  [7, "ICT WIB"],
  [8, "AWST HKT SGT MYT PHT WITA"],
  [9, "JST KST WIT"],
  [9.5, "ACST"],
  [10, "AEST"],
  [10.5, "ACDT"],
  [11, "AEDT"],
  [12, "NZST"],
  [13, "NZDT"],
];

/** Minutes east of UTC, by a zone's abbreviation in upper case. */
export const ZONE_OFFSETS: ReadonlyMap<string, number> = new Map(
  NAMES_BY_HOURS.flatMap(([hours, names]) => names.split(" ").map((name) => [name, 60 * hours] as const)),
);
