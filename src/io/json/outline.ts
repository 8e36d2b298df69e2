import { MOST_JSON_DEPTH } from "../limits.ts";
import { nextItem } from "./records.ts";
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, LESS_NESTING, OPEN_ARRAY, OPEN_OBJECT, SyntaxFault } from "./syntax.ts";
import type { TextWindow } from "./window.ts";

export interface ArrayOutline {
  path: readonly string[];
  /** After the opening bracket. */
  from: number;
  length: number;
  objects: number;
  arrays: number;
}

export interface OutlineWatcher {
  array(outline: ArrayOutline): void;
  /** `opener` is the first byte of the member's value. */
  member(path: readonly string[], opener: number): void;
}

async function outlineArray(window: TextWindow, path: readonly string[]): Promise<ArrayOutline> {
  window.at++;
  const outline = { path, from: window.position, length: 0, objects: 0, arrays: 0 };
  const outerStart = window.recordStart;
  await window.run(() => {
    for (;;) {
      const start = nextItem(window, outline.length === 0);
      const opener = window.bytes[start];
      if (opener === CLOSE_ARRAY) return void (window.at = start + 1);
      if (opener === OPEN_OBJECT) window.recordStart = window.offset + start;
      window.at = window.settled(window.tokens.skip(start, 0));
      outline.length++;
      if (opener === OPEN_OBJECT) outline.objects++;
      else if (opener === OPEN_ARRAY) outline.arrays++;
    }
  });
  window.recordStart = outerStart;
  return outline;
}

/** Moves to the next member's value and gives its key, or moves past the end of the object. */
function nextKey(window: TextWindow, isFirst: boolean, depth: number): string | undefined {
  const { bytes, tokens } = window;
  let at = window.nextToken(window.at);
  if (depth >= MOST_JSON_DEPTH) throw new SyntaxFault(at, LESS_NESTING);
  if (bytes[at] === CLOSE_OBJECT) return void (window.at = at + 1);
  if (!isFirst) {
    if (bytes[at] !== COMMA) throw new SyntaxFault(at, "a comma or }");
    at = window.nextToken(at + 1);
  }
  const keyEnd = tokens.keyEnd(at);
  window.at = window.settled(tokens.valueStart(keyEnd));
  return tokens.string(at, keyEnd);
}

/** Goes through the object at the window's place, which may be far larger than memory. */
export async function outlineObject(
  window: TextWindow,
  watcher: OutlineWatcher,
  outer: readonly string[] = [],
): Promise<void> {
  window.at++;
  for (let isFirst = true; ; isFirst = false) {
    const key = await window.run(() => nextKey(window, isFirst, outer.length));
    if (key === undefined) return;
    const path = [...outer, key];
    const opener = window.bytes[window.at]!;
    watcher.member(path, opener);
    if (opener === OPEN_OBJECT) await outlineObject(window, watcher, path);
    else if (opener === OPEN_ARRAY) watcher.array(await outlineArray(window, path));
    else window.at = await window.run(() => window.settled(window.tokens.skip(window.at, 0)));
  }
}
