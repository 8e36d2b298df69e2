import { NULL, OBJECT } from "./syntax.ts";
import { KEY_END, KEY_START, type Tokens } from "./tokens.ts";

const FEWEST_MAP_KEYS = 8;
/** Flattened, a map would fill at most this share of its cells. */
const MOST_MAP_FILL = 0.25;

let visitCount = 0;

/** A number for one visit of one object, which no other visit has. */
export const newVisit = (): number => visitCount++;

/** A key at some place in the records, with what it has held. The root stands for the record. */
export class Field {
  readonly key: string;
  readonly parent: Field | undefined;
  /** Its rank by first appearance. */
  readonly order: number;
  children: Map<string, Field> | undefined;
  /** The kinds of value that it has held, as bits. */
  kinds = 0;
  timesSeen = 0;
  /** How often it was an object with members. */
  objectCount = 0;
  /** Its objects are not flattened. */
  isWhole = false;
  /** The last object in which it was met, by which a repeated key shows. */
  lastVisit = -1;
  /** Its column, once it is known to have one. */
  column = -1;

  /** The key as it was first spelled, with its quotes. */
  readonly savedKey: Uint8Array;
  /** The key that came first in its object last time. */
  private firstChild: Field | undefined;
  /** The key that came after it last time. */
  follower: Field | undefined;

  constructor(parent?: Field, key = "", savedKey: Uint8Array = new Uint8Array(0), order = 0) {
    this.parent = parent;
    this.key = key;
    this.savedKey = savedKey;
    this.order = order;
  }

  /** It has held something other than objects and nulls, so it cannot be flattened. */
  get isMixed(): boolean {
    return (this.kinds & ~(NULL | OBJECT)) !== 0;
  }

  /** Its keys mostly differ between records: there are many, and the usual ones hold less than half of the values. */
  get isMap(): boolean {
    const { children, objectCount } = this;
    if (!children || children.size < FEWEST_MAP_KEYS) return false;
    let [values, usualValues] = [0, 0];
    for (const { timesSeen } of children.values()) {
      values += timesSeen;
      if (2 * timesSeen > objectCount) usualValues += timesSeen;
    }
    return values <= MOST_MAP_FILL * children.size * objectCount && 2 * usualValues < values;
  }

  /** The field of a member. Keys mostly come in the same order, so the last order is tried before making a string. */
  childAt(tokens: Tokens, token: number, previous: Field | undefined): Field | undefined {
    const start = tokens.slots[token + KEY_START]!;
    const end = tokens.slots[token + KEY_END]!;
    const guess = previous ? previous.follower : this.firstChild;
    if (guess?.isSavedAs(tokens.bytes, start, end)) return guess;
    // An optional key was left out.
    if (guess?.follower?.isSavedAs(tokens.bytes, start, end)) return guess.follower;
    const child = this.children?.get(tokens.string(start, end));
    if (previous) previous.follower = child;
    else this.firstChild = child;
    return child;
  }

  addChild(tokens: Tokens, token: number, order: number): Field {
    const start = tokens.slots[token + KEY_START]!;
    const end = tokens.slots[token + KEY_END]!;
    return this.adopt(new Field(this, tokens.string(start, end), tokens.bytes.slice(start, end), order));
  }

  adopt(child: Field): Field {
    (this.children ??= new Map()).set(child.key, child);
    return child;
  }

  keepWhole(): void {
    this.isWhole = true;
    this.children = this.firstChild = undefined;
  }

  /** The fields under it that are not flattened, as far as the records so far tell. */
  leaves(found: Field[] = []): Field[] {
    for (const child of this.children?.values() ?? []) {
      if (child.children && !child.isMixed && !child.isMap) child.leaves(found);
      else found.push(child);
    }
    return found;
  }

  get path(): string[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  isSavedAs(bytes: Uint8Array, start: number, end: number): boolean {
    const { savedKey } = this;
    if (savedKey.length !== end - start) return false;
    for (let at = savedKey.length - 2; at > 0; at--) if (savedKey[at] !== bytes[start + at]) return false;
    return true;
  }
}
