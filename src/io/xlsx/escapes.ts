const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

function decodeEntity(whole: string, name: string): string {
  if (name[0] !== "#") return ENTITIES[name]!;
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
}

/** XML reads every line end as LF. */
export const normalLineEnds = (raw: string): string => (raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw);

/** The parser's own decoder breaks characters past U+FFFF. */
export const decodeXml = (raw: string): string =>
  raw.includes("&") ? raw.replace(/&(amp|lt|gt|quot|apos|#\d{1,8}|#x[\dA-Fa-f]{1,8});/g, decodeEntity) : raw;

export const encodeXml = (text: string): string => text.replace(/[&<>"\r]/g, (character) => ESCAPES[character]!);

/** Office writes what XML cannot hold as _xHHHH_. */
export const decodeOffice = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    : text;

const MAY_NEED_ESCAPES = /[\0-\x1F&<>"_\uD800-\uDFFF\uFFFE\uFFFF]/;
/** The closing underscore of a look-alike may come from the escape after it. With `u`, only lone surrogates match. */
const NOT_FOR_XML = /[\0-\x08\x0B\x0C\x0E-\x1F\uD800-\uDFFF\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}[^ -^`-~])/gu;

const officeEscape = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;

export const encodeText = (text: string): string =>
  MAY_NEED_ESCAPES.test(text) ? encodeXml(text.replace(NOT_FOR_XML, officeEscape)) : text;
