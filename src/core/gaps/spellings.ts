// Every spelling that counts as missing by default. Columns always list the common ones. A column lists a rare one
// only if it holds it, which keeps the page, recipes, summaries and Spark's SQL short.

const SPREADSHEET_ERRORS = ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

/** Mean "missing" in any column. */
export const PLAIN_MARKERS = ["null", "NULL", "N/A", "n/a", "#N/A", "\\N", "<NA>", "?", ...SPREADSHEET_ERRORS];

/** Markers only in formats where NaN cannot be a number. */
export const NAN_MARKERS = ["NaN", "nan"];

/** Mean "missing" among numbers and dates, but may be real values among text. */
export const AMBIGUOUS_MARKERS = ["NA", "None", "-", "--", "–", ".", "..", ":", "*", "**", "***"];

/**
 * Where a spelling means "missing". `plain`, `nan` and `ambiguous` are as the three lists above. `numeric` is never
 * missing outside numbers and dates, whatever the rest of the file does: there, an x is a tick.
 */
export type Scope = "plain" | "nan" | "ambiguous" | "numeric";

const words = (...lines: string[]): string[] => lines.flatMap((line) => line.split(" "));
const joins = (starts: string[], ends: string[]): string[] => starts.flatMap((start) => ends.map((end) => start + end));

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const EUROSTAT_FLAGS = [..."bcdefimnprsuz"];
/** Eurostat writes several flags in alphabetical order. */
const withNextFlag = (runs: string[]): string[] =>
  runs.flatMap((run) => EUROSTAT_FLAGS.filter((flag) => flag > run.at(-1)!).map((flag) => run + flag));
const FLAG_PAIRS = withNextFlag(EUROSTAT_FLAGS);

const RARE: [Scope, string[]][] = [
  // Excel's errors: newer English ones, then German, French, Spanish, Italian, Portuguese and Dutch.
  ["plain", words("#NA #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #GETTING_DATA #ERROR! #PYTHON!")],
  ["plain", words("#NV #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #KALK!", "#VALEUR! #NOM? #NOMBRE! #NUL! #PROPAGATION!")],
  ["plain", words("#N/D #¡VALOR! #¡REF! #¡DIV/0! #¿NOMBRE? #¡NUM! #¡NÚM! #¡NULO! #¡DESBORDAMIENTO! #¡CALC!")],
  ["plain", words("#VALORE! #RIF! #NOME? #NULLO! #ESPANSIONE!", "#VALOR! #NÚM! #NULO! #DESPEJAR!")],
  ["plain", words("#N/B #WAARDE! #VERW! #DEEL/0! #NAAM? #GETAL! #LEEG! #OVERLOOP!")],
  // Swedish, Danish, Norwegian and Finnish.
  ["plain", words("#SAKNAS! #VÄRDEFEL! #REFERENS! #DIVISION/0! #NAMN? #OGILTIGT! #SKÄRNING!")],
  ["plain", words("#I/T #VÆRDI! #REFERENCE! #NAVN? #VERDI!")],
  ["plain", words("#PUUTTUU! #ARVO! #VIITTAUS! #JAKO/0! #NIMI? #LUKU! #TYHJÄ!")],
  // Polish, Czech, Hungarian, Turkish, Russian and Greek.
  ["plain", words("#N/D! #ARG! #ADR! #DZIEL/0! #NAZWA? #LICZBA! #ZERO!")],
  ["plain", words("#NENÍ_K_DISPOZICI #HODNOTA! #ODKAZ! #DĚLENÍ_NULOU! #NÁZEV? #ČÍSLO!")],
  ["plain", words("#HIÁNYZIK #ÉRTÉK! #HIV! #ZÉRÓOSZTÓ! #NÉV? #SZÁM! #NULLA!")],
  ["plain", words("#YOK #DEĞER! #BAŞV! #SAYI/0! #AD? #SAYI! #BOŞ!")],
  ["plain", words("#Н/Д #ЗНАЧ! #ССЫЛКА! #ДЕЛ/0! #ИМЯ? #ЧИСЛО! #ПУСТО!")],
  ["plain", words("#Δ/Υ #ΤΙΜΗ! #ΑΝΑΦ! #ΔΙΑΙΡ./0! #ΟΝΟΜΑ? #ΑΡΙΘ! #ΚΕΝΟ!")],
  // An empty text for Excel, and what pandas and R print.
  ["plain", ['=""', "#N/A N/A", ...words("NaT <NaT> <null> NA_real_ NA_integer_ NA_character_")]],
  // The zero date of MySQL and SAP.
  ["plain", joins(["0000-00-00"], ["", " 00:00", "T00:00:00Z", ...joins([" 00:00:00", "T00:00:00"], ["", ".000"])])],
  ["plain", ["0000-00-00 00:00:00.000000"]],
  ["plain", joins(words("0000/00/00 00/00/0000 00.00.0000 00-00-0000"), ["", " 00:00:00"])],
  // NaN as C libraries print it. NAN is also an airport, and Nan a name.
  ["nan", [...words("-nan +nan -NaN +NaN -NAN +NAN NaNQ qNaN sNaN"), ...joins(["", "-"], words("nan(ind) nan(snan)"))]],
  ["nan", joins(joins(["1.#", "-1.#", "1,#", "-1,#"], words("IND QNAN SNAN")), ["", "0", "00", "000"])],
  ["ambiguous", words("NAN Nan")],
  // The missing codes of Stata and SAS.
  ["ambiguous", joins(["."], [...LETTERS, ...LETTERS.map((letter) => letter.toUpperCase()), "_"])],
  // Statistics offices: Eurostat's colon with flags, then the signs of Destatis, the ONS, the US Census and others.
  ["plain", joins([": "], [...EUROSTAT_FLAGS, ...FLAG_PAIRS, ...withNextFlag(FLAG_PAIRS), "@C", "@N"])],
  ["numeric", joins([":"], EUROSTAT_FLAGS)],
  ["ambiguous", words("... .... … — --- /")],
  ["numeric", words("x [x] [c] [z] [u] [w] (X) (D) (S) (NA) n.a.")],
];

export const RARE_MARKERS: ReadonlyMap<string, Scope> = new Map(
  RARE.flatMap(([scope, spellings]) => spellings.map((spelling) => [spelling, scope] as const)),
);

const SCOPES = new Map<string, Scope>([
  ...PLAIN_MARKERS.map((marker) => [marker, "plain"] as const),
  ...NAN_MARKERS.map((marker) => [marker, "nan"] as const),
  ...AMBIGUOUS_MARKERS.map((marker) => [marker, "ambiguous"] as const),
  ...RARE_MARKERS,
]);

/** Undefined for a text that is no default marker anywhere. */
export const scopeOf = (text: string): Scope | undefined => SCOPES.get(text);

/** It is a gap in a column of any type. */
export const isPlainGap = (text: string): boolean => scopeOf(text) === "plain" || scopeOf(text) === "nan";
