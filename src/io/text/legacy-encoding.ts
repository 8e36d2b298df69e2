import { decodeAll } from "./codec.ts";

const WESTERN = "windows-1252";
const FEWEST_TELLING_BYTES = 4;
/** Windows-1252 stands unless this share of its non-ASCII characters look wrong. */
const ODD_ENOUGH = 0.12;
const USUAL_ENOUGH = 0.75;

const NON_ASCII = /[^\0-\x7F]/gu;
const PUNCTUATION = String.raw`\u00A0\u00AD‘’“”„«»–—…•·´°€£§©®™№±×µºª`;

/** What Latin text does not have: controls, signs inside words, and capitals after small letters. */
const ODD = new RegExp(
  String.raw`[\x80-\x9F\uFFFD]|(?<=\p{L})[^\0-\x7F\p{L}${PUNCTUATION}²](?<!m³)|[^\0-\x7F\p{L}${PUNCTUATION}¿¡](?=\p{L})|` +
    String.raw`(?<=\p{Ll})(?=\p{Lu})[^\0-\x7F]|[£§](?=\p{Ll})|[ƒˆ]`,
  "gu",
);

/** No western word has this many accents in a row, and a word of another script is nothing else. */
const RUNS = /(?:(?=\p{L})[^\0-\x7F]){4,}/gu;

/** Czech and Turkish read as Windows-1252 are all letters, but in mixes that no western language has. */
const TELLTALES = [
  [/ø/, /ì/, /è/, /[šžý]/],
  [/ý/, /[ðþ]/, /[üç]/, /^[^áóæ]*$/],
];

/** The letters of each language that is written in another Latin encoding. */
const LATIN: [encoding: string, alphabets: string[]][] = [
  ["windows-1250", ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"]],
  ["iso-8859-2", ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "čćđšž"]],
  ["windows-1254", ["çğıİöşüâî"]],
  ["windows-1257", ["ąčęėįšųūž", "āčēģīķļņšūž"]],
  ["macintosh", ["áéíñóúü¿¡", "àâçèéêëîïôùûœ", "äöüß", "áâãàçéêíóôõú", "åäöæøé"]],
];

/** The commonest letters of each other alphabet. A wrong single-byte encoding gives its rarer ones, or capitals. */
const ALPHABETS: [encoding: string, usual: RegExp][] = [
  ["windows-1251", /[а-еи-ужзчыьяёії]|(?<!\p{L})[А-Я](?=[а-я])/gu],
  ["koi8-r", /[а-еи-ужзчыьяё]|(?<!\p{L})[А-Я](?=[а-я])/gu],
  ["ibm866", /[а-еи-ужзчыьяё]|(?<!\p{L})[А-Я](?=[а-я])/gu],
  ["windows-1253", /[αγ-εη-νοπρσ-υωάέήίόύώ]|ς(?!\p{L})|(?<!\p{L})[Α-Ω](?=\p{Ll})/gu],
  ["windows-1255", /[א-וח-יכלמנ-עפצ-ת]|[ךםןףץ](?!\p{L})/gu],
  ["windows-1256", /[أإابةتج-در-صطعف-وي]/gu],
];

/** The bytes of each two-byte encoding's everyday characters: kana, Hangul, and the first level of Chinese ones. */
const TWO_BYTE: [encoding: string, usual: RegExp][] = [
  ["shift_jis", /^[\x81-\x83\x88-\x98]/],
  ["euc-kr", /^[\xA1\xA3\xB0-\xC8][\xA1-\xFE]/],
  ["gbk", /^[\xA1\xA3\xB0-\xD7][\xA1-\xFE]/],
  ["euc-jp", /^[\xA1\xA3-\xA5\xB0-\xCF][\xA1-\xFE]/],
  ["big5", /^[\xA1\xA4-\xC6]/],
];

const charactersIn = (text: string, pattern: RegExp): number => (text.match(pattern) ?? []).join("").length;
const shareOf = (text: string, pattern: RegExp): number =>
  charactersIn(text, pattern) / Math.max(1, charactersIn(text, NON_ASCII));

/** Letters of another script do not stand inside Latin words. */
const mixedShare = (text: string): number =>
  shareOf(text, /(?<=[a-zA-Z])(?=\p{L})[^\0-\x7F]|(?=\p{L})[^\0-\x7F](?=[a-z])/gu);

function latinFit(text: string, alphabets: readonly string[]): number {
  const fits = alphabets.map((letters) =>
    shareOf(text, new RegExp(`[${letters}${letters.toUpperCase().replace(/\w/g, "")}${PUNCTUATION}]`, "gu")),
  );
  return Math.max(...fits) - shareOf(text, ODD);
}

function twoByteFit(bytes: Uint8Array, encoding: string, usual: RegExp): number {
  const text = decodeAll(bytes, encoding);
  const pairs =
    Array.from(bytes, (byte) => String.fromCharCode(byte))
      .join("")
      .match(/[\x80-\xFF][^]?/g) ?? [];
  return (
    pairs.filter((pair) => usual.test(pair)).length / pairs.length - 3 * shareOf(text, /\uFFFD/g) - mixedShare(text)
  );
}

/** A detector misjudges short samples, so it only settles near ties. */
async function detectorConfidence(bytes: Uint8Array): Promise<Map<string, number>> {
  const { analyse } = await import("chardet");
  const renamed: Record<string, string> = {
    gb18030: "gbk",
    "iso-8859-1": WESTERN,
    "iso-8859-9": "windows-1254",
    "iso-8859-7": "windows-1253",
    "iso-8859-8": "windows-1255",
  };
  return new Map(
    analyse(bytes)
      .toReversed()
      .map(({ name, confidence }) => [renamed[name.toLowerCase()] ?? name.toLowerCase(), confidence / 100]),
  );
}

/** The encoding of text that is not UTF-8: Windows-1252, unless the bytes clearly say otherwise. */
export async function legacyEncoding(bytes: Uint8Array): Promise<string> {
  const western = decodeAll(bytes, WESTERN);
  const telling = western.match(NON_ASCII) ?? [];
  const isOdd = shareOf(western, ODD) + shareOf(western, RUNS) >= ODD_ENOUGH;
  const isMixed = TELLTALES.some((signs) => signs.every((sign) => sign.test(western)));
  if (telling.length < FEWEST_TELLING_BYTES || !(isOdd || isMixed)) return WESTERN;

  const latin = LATIN.map(
    ([encoding, alphabets]) => [encoding, latinFit(decodeAll(bytes, encoding), alphabets)] as const,
  );
  const fits = [
    // Few kinds of accented letters fit some language by chance.
    ...latin.filter(([, fit]) => fit > 0.9 && new Set(telling).size > 2),
    ...ALPHABETS.map(([encoding, usual]) => {
      const text = decodeAll(bytes, encoding);
      return [encoding, shareOf(text, usual) - mixedShare(text)] as const;
    }),
    ...TWO_BYTE.map(([encoding, usual]) => [encoding, twoByteFit(bytes, encoding, usual)] as const),
  ].filter(([, fit]) => fit >= USUAL_ENOUGH);
  if (fits.length < 2) return fits[0]?.[0] ?? WESTERN;
  const confidence = await detectorConfidence(bytes);
  const scoreOf = ([encoding, fit]: (typeof fits)[number]): number => fit + 0.2 * (confidence.get(encoding) ?? 0);
  return fits.reduce((best, next) => (scoreOf(next) > scoreOf(best) ? next : best))[0];
}
