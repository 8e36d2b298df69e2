/** The opening line of a Markdown code block, as pasted from a chat or a web page. */
export const CODE_FENCE = /^\s*```[\w-]*[ \t]*[\r\n]/;

const OBJECT_START =
  /^(\[\s*)*\{\s*("(?:[^"\\\r\n]|\\.)*("\s*(:|$)|$)|'[^'\r\n]*'\s*:|\w+\s*:\s|\}\s*([{\]]|,\s*\{|```|$)|$)/;
const BRACKET_ALONE = /^[[{][ \t]*([\r\n]|$)|^\[\s*\{\s*"/;
const ARRAY_START = /^\[[\s[]*(["\]\d]|-\d|(true|false|null|NaN)\b|$)/;
const COMMENTS = /^(\s*((#|\/\/).*|\/\*[^]*?\*\/))+\s*/;
const STRINGS = /"(?:[^"\\]|\\.)*("|$)/g;

/** In `[1],[2]` or `[2020] sales`, the first line goes on after its first bracket has closed. */
function goesOnAfterClosing(text: string): boolean {
  const bare = text.split(/[\r\n]/, 1)[0]!.replace(STRINGS, "");
  let depth = 0;
  for (let at = 0; at < bare.length; at++) {
    if ("[{".includes(bare[at]!)) depth++;
    else if ("]}".includes(bare[at]!) && --depth === 0) return bare.slice(at + 1).trim() !== "";
  }
  return false;
}

/** True for broken JSON too, so that its fault is named. False for delimited text that starts with a bracket. */
export function looksLikeJson(head: string): boolean {
  const text = head.replace(CODE_FENCE, "").trimStart();
  if (OBJECT_START.test(text) || BRACKET_ALONE.test(text)) return true;
  // JSON has no comments, but records under one must not be cut at their commas as if they were CSV.
  const uncommented = text.replace(COMMENTS, "");
  return (ARRAY_START.test(text) || OBJECT_START.test(uncommented)) && !goesOnAfterClosing(uncommented);
}
