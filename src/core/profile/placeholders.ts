import { AMBIGUOUS_MARKERS, isPlainGap, RARE_MARKERS, scopeOf } from "../gaps/spellings.ts";
import { isDate } from "../values/date.ts";
import { DAY_MS } from "../values/time-units.ts";

/** What people type for "no value". Case, accents, spaces and punctuation do not matter. */
const WORDS = [
  "na, nan, nat, null, nil, none, nd, ns, nr, undefined, unknown, unk, missing, blank, empty, tbd, tba, tbc, xxx, xxxx",
  "not available, not applicable, not specified, not stated, not known, not provided, not given, not set, not recorded",
  "not reported, not defined, no data, no value, no answer, no info, no information, unspecified, unavailable, dont know",
  "not completed, not answered, not collected, not measured, not entered, no response",
  // Spanish
  "no definido, no definida, no aplica, no aplicable, no disponible, no registra, no reporta, no informa, no informado",
  "no especificado, no especificada, no consta, no sabe, sin dato, sin datos, sin información, sin definir",
  "sin especificar, sin registro, sin descripción, desconocido, desconocida, indefinido, por definir, ninguno, ninguna, nulo, vacío, sd, ns/nc",
  // French
  "inconnu, inconnue, non renseigné, non renseignée, non disponible, non applicable, non défini, non précisé",
  "non spécifié, non communiqué, non concerné, sans objet, néant, aucun, aucune, indéterminé, manquant, vide, nc, nsp",
  // German
  "unbekannt, keine Angabe, keine Angaben, ohne Angabe, ka, nv, nicht verfügbar, nicht zutreffend, nicht bekannt",
  "nicht angegeben, nicht definiert, nicht vorhanden, keine Daten, entfällt, fehlt, leer, keine",
  // Italian
  "sconosciuto, sconosciuta, non disponibile, non applicabile, non definito, non specificato, non indicato, non noto, non pervenuto, nessuno, mancante",
  // Portuguese
  "não informado, não informada, não se aplica, não aplicável, não disponível, não definido, não consta, sem informação, sem dados, desconhecido, ignorado, nenhum",
  // Dutch, Polish and the Nordic languages
  "onbekend, niet van toepassing, nvt, niet beschikbaar, niet ingevuld, geen",
  "brak, brak danych, nieznany, nie dotyczy, okänd, saknas, ukendt, ukjent, uoplyst, ei tietoa",
];

const LONGEST_BYTES = 30;

const folded = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

const ALL_WORDS = WORDS.flatMap((line) => line.split(", "));
const FOLDED = new Set(ALL_WORDS.map(folded));

/** Whether a text stands for no value even in a column of text. */
export function isPlaceholderInText(text: string): boolean {
  if (isPlainGap(text)) return true;
  // After a separator, "nc" is an item of a list.
  if (text.length > LONGEST_BYTES || /[1-9]|^[,;|]\p{L}/u.test(text)) return false;
  return FOLDED.has(folded(text)) || AMBIGUOUS_MARKERS.includes(text) || /^[-–—_.…?*/#]+$/.test(text);
}

/** Real values among text, but among numbers or dates they say why there is none. */
const EXCUSES = [
  /^(\[\D+\]|\(\D+\)|<\D+>|#\D+|X)$/,
  /^(not?|non|sin|sem|sans|nicht|keine?|niet|não)[ _-]\D+$/i,
  /^(pending|refused|declined|skipped|withheld|suppressed|redacted|confidential|invalid|invalid date|err|error)$/i,
  /^0+[-/.]0+[-/.]0+([ T]0[0:.]*)?$/,
];

/** Whether a text stands for no value in a column of numbers or dates. */
export const isPlaceholder = (text: string): boolean =>
  scopeOf(text) !== undefined ||
  isPlaceholderInText(text) ||
  (text.length <= 2 * LONGEST_BYTES && EXCUSES.some((excuse) => excuse.test(text)));

const MOST_STAND_INS = 3;

/** The few words that a column of many other values repeats, such as "ongoing" among dates. A total is no gap. */
export function standInWords(texts: readonly string[], counts: readonly number[]): string[] {
  const words = texts.flatMap((text, at) => (counts[at]! > 1 && /^\D*$/.test(text) ? [text] : []));
  const unlisted = words.filter((word) => !isPlaceholder(word));
  if (unlisted.length > MOST_STAND_INS || texts.length - words.length <= 2 * MOST_STAND_INS) return [];
  return unlisted.filter((word) => /\p{L}{3}|\p{Lo}/u.test(word) && !/total/i.test(word));
}

/** Tells the texts that have no vote on a column's type, given its distinct values and how often each occurs. */
export function placeholderTest(texts: readonly string[], counts: readonly number[]): (text: string) => boolean {
  const isAmongDates = isDate(texts.find((text) => /[1-9]/.test(text)) ?? "");
  const words = isAmongDates ? standInWords(texts, counts) : [];
  return (text) => words.includes(text) || isPlaceholder(text);
}

/** A hash of a text's ASCII letters and digits, which is the same in any encoding and letter case. */
function lettersHash(bytes: ArrayLike<number>, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) {
    const letter = bytes[at]! | 32;
    if (letter >= 97 && letter <= 122) hash = (Math.imul(hash, 31) + letter) & 0x3fffffff;
    else if (bytes[at]! > 48 && bytes[at]! <= 57) return -1;
  }
  return hash;
}

const hashOfText = (text: string): number =>
  lettersHash(
    Array.from(text, (character) => character.charCodeAt(0)),
    0,
    text.length,
  );
const SPELLINGS = [...ALL_WORDS, ...FOLDED, ...[...RARE_MARKERS.keys()].filter(isPlainGap)];
const HASHES = new Set([0, ...SPELLINGS.map(hashOfText)]);

/** Each byte's place in the alphabet, from 1. It is `DIGIT` for 1 to 9, and 0 for any other. */
const DIGIT = 27;
const PLACES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[a-z]/i.test(character) ? byte & 31 : /[1-9]/.test(character) ? DIGIT : 0;
});
const pairOf = (first: number, second: number): number => (PLACES[first]! << 5) | PLACES[second]!;

/** 1 for the two bytes with which a placeholder may start. This rules out most ids, without a branch for each byte. */
const MAY_START = new Uint8Array(1 << 10);
for (let place = 0; place < DIGIT; place++) MAY_START[place] = MAY_START[place << 5] = 1;
for (const letters of SPELLINGS.map((text) => text.replace(/[^a-z]/gi, "")))
  MAY_START[pairOf(letters.charCodeAt(0), letters.charCodeAt(1))] = 1;

/** A quick test on bytes. When it is false, the cell is no placeholder, and no string needs to be made of it. */
export function mayBePlaceholder(bytes: Uint8Array, start: number, end: number): boolean {
  if (end - start > 1 && MAY_START[pairOf(bytes[start]!, bytes[start + 1]!)] === 0) return false;
  const hash = end - start <= LONGEST_BYTES ? lettersHash(bytes, start, end) : -1;
  return hash >= 0 && HASHES.has(hash);
}

/** 1 for the last three digits that a sentinel may have. */
const ENDINGS = new Uint8Array(1000);
for (const ending of [77, 88, 97, 98, 99, 777, 888, 997, 998, 999]) ENDINGS[ending] = 1;

/** Numbers that stand for "none" when they lie far from the rest: nines, their neighbours 98 and 97, zero, and limits of integers. */
export function isSentinelNumber(value: number): boolean {
  const size = Math.abs(value);
  if (
    value === 0 ||
    value === -1 ||
    value === -9 ||
    size === 32_767 ||
    size === 32_768 ||
    size === 65_535 ||
    size === 2 ** 31 ||
    size === 2 ** 31 - 1
  )
    return true;
  // Most numbers are ruled out before any text is made.
  const lastDigits = size < 2 ** 31 ? (size | 0) % 1000 : Math.floor(size) % 1000;
  if (ENDINGS[lastDigits] !== 1) return false;
  return /^(9+[789]|88+|77+)(\.9+)?$/.test(String(size));
}

const SENTINEL_DAYS = new Set(
  [
    "0001-01-01",
    "1753-01-01",
    "1800-01-01",
    "1899-12-30",
    "1899-12-31",
    "1900-01-01",
    "1901-01-01",
    "1904-01-01",
    "1969-12-31",
    "1970-01-01",
    "2099-12-31",
    "2999-12-31",
    "9999-01-01",
    "9999-09-09",
    "9999-12-31",
  ].map((day) => Date.parse(day) / DAY_MS),
);

/** No sentinel lies between these, and most dates do. */
const [ORDINARY_FROM, ORDINARY_TO] = [Date.UTC(1971, 0), Date.UTC(2099, 0)];

/** The first and last days of common calendars and clocks. */
export const isSentinelTime = (time: number): boolean =>
  (time < ORDINARY_FROM || time > ORDINARY_TO) && SENTINEL_DAYS.has(Math.floor(time / DAY_MS));
