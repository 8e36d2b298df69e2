import { LacunaError } from "../../core/errors.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import { formatBytes, quoted } from "../../core/wording.ts";
import { MOST_RECORD_BYTES } from "../limits.ts";
import type { Cursor } from "./cursor.ts";
import { collectionOf, isPlain, isRepeated, type Leaf, type SchemaNode } from "./schema.ts";
import type { Spelling } from "./spellings.ts";
import { spellerOf } from "./value-text.ts";
import { type ValueType, valueTypeOf } from "./value-types.ts";

/** Each call gives the next row's cell. */
export type CellReader = () => string | null;
type JsonReader = () => string;
type Cursors = ReadonlyMap<Leaf, Cursor>;

/** Undefined where only the value can tell. */
const TYPE_OF_KIND: Record<ValueType["kind"], CellType | undefined> = {
  boolean: "boolean",
  integer: "number",
  decimal: "number",
  double: "number",
  float: "number",
  half: "number",
  date: "date",
  timestamp: "date",
  time: "time",
  uuid: "string",
  text: "string",
  json: undefined,
};

function leafJson(cursor: Cursor): JsonReader {
  const { element } = cursor.leaf;
  const { kind } = valueTypeOf(element);
  const spell = spellerOf(element);
  const isLiteral = TYPE_OF_KIND[kind] === "number" || kind === "boolean";
  // JSON has no NaN or Infinity, so they go in quotes.
  const isBare = (text: string): boolean => kind === "json" || (isLiteral && !/^-?[NI]/.test(text));
  return () => {
    const text = cursor.nextText(spell);
    return text !== null && isBare(text) ? text : JSON.stringify(text);
  };
}

/** Every leaf under a node that is null or empty has one entry for it. */
function unlessLacking<T>(node: SchemaNode, cursors: Cursors, lacking: T, read: () => string): () => string | T {
  const under = node.leaves.map((leaf) => cursors.get(leaf)!);
  return () => {
    if (under[0]!.definition >= node.definition) return read();
    for (const cursor of under) cursor.next();
    return lacking;
  };
}

function repeatedJson(node: SchemaNode, cursors: Cursors, item: JsonReader, [open, close]: string): JsonReader {
  const first = cursors.get(node.leaves[0]!)!;
  return unlessLacking(node, cursors, open! + close!, () => {
    const items: string[] = [];
    let length = 0;
    do {
      items.push(item());
      length += items.at(-1)!.length + 1;
      if (length > MOST_RECORD_BYTES) {
        throw new LacunaError(
          "record-too-long",
          `A list in ${quoted(node.path.join("."))} is longer than ${formatBytes(MOST_RECORD_BYTES)}, the most that a record can hold. Save the file without that column.`,
        );
      }
    } while (first.repetition === node.repetition);
    return open + items.join(",") + close;
  });
}

function mapJson(pair: SchemaNode, cursors: Cursors): JsonReader {
  const [key, value] = pair.children.map((child) => jsonOf(child, cursors));
  const member = (): string => {
    const name = key!();
    return `${name.startsWith('"') ? name : JSON.stringify(name)}:${value!()}`;
  };
  return repeatedJson(pair, cursors, member, "{}");
}

/** One occurrence of a node that is known to be there. */
function contentJson(node: SchemaNode, cursors: Cursors): JsonReader {
  const [inner] = node.children;
  if (!inner) return leafJson(cursors.get(node as Leaf)!);
  const collection = collectionOf(node);
  if (collection === "MAP" && inner.children.length === 2) return mapJson(inner, cursors);
  if (collection) {
    // In older files the repeated node is the item itself, rather than a wrapper around it.
    const isItem = inner.children.length !== 1 || ["array", `${node.element.name}_tuple`].includes(inner.element.name);
    return repeatedJson(
      inner,
      cursors,
      isItem ? contentJson(inner, cursors) : jsonOf(inner.children[0]!, cursors),
      "[]",
    );
  }
  const members = node.children.map((child) => [JSON.stringify(child.element.name), jsonOf(child, cursors)] as const);
  return () => `{${members.map(([name, read]) => `${name}:${read()}`).join(",")}}`;
}

function jsonOf(node: SchemaNode, cursors: Cursors): JsonReader {
  const content = contentJson(node, cursors);
  return isRepeated(node) ? repeatedJson(node, cursors, content, "[]") : unlessLacking(node, cursors, "null", content);
}

/** A plain value as its text, and a list or map as JSON. */
export function cellReader(node: SchemaNode, cursors: Cursors, spelling: Spelling | undefined): CellReader {
  if (isPlain(node)) {
    const [cursor, spell] = [cursors.get(node)!, spellerOf(node.element, spelling)];
    return () => cursor.nextText(spell);
  }
  if (!isRepeated(node)) return unlessLacking(node, cursors, null, contentJson(node, cursors));
  return unlessLacking({ ...node, definition: node.definition - 1 }, cursors, null, jsonOf(node, cursors));
}

/** The type of a column's cells. Undefined when they are JSON text, whose type `jsonCellType` gives. */
export const cellTypeOf = (leaf: Leaf): CellType | undefined => TYPE_OF_KIND[valueTypeOf(leaf.element).kind];

export const jsonCellType = (text: string): CellType =>
  text.startsWith("[") ? "list" : text.startsWith("{") ? "object" : "string";
