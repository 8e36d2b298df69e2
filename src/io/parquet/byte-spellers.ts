// Spells numbers and times as bytes, for the passes that make no strings. `value-text.ts` defines the
// spellings, and takes each value for which there is no shortcut here.
import { dayText } from "../iso-text.ts";
import { ByteArrays } from "./byte-arrays.ts";
import type { Values } from "./encodings.ts";
import { exactNumbers } from "./exact-numbers.ts";
import type { Spelling } from "./spellings.ts";
import type { Speller } from "./value-text.ts";
import type { ValueType } from "./value-types.ts";

/** Writes at most `SHORTCUT_BYTES`, and gives where they end, or -1 for a value that it cannot spell. */
type Shortcut = (value: number, bytes: Uint8Array, at: number) => number;

const [SHORTCUT_BYTES, USUAL_BYTES] = [48, 10];
const [MINUS, POINT, ZERO, COLON, ZULU] = [45, 46, 48, 58, 90];
/** A double tells apart all numbers of this many digits. */
const SAFE_DIGITS = 15;
const POWERS = Float64Array.from({ length: SAFE_DIGITS + 2 }, (_, power) => Number(`1e${power}`));
const encoder = new TextEncoder();

/** Writes exactly `count` digits. */
function writeDigits(value: number, count: number, bytes: Uint8Array, at: number): number {
  if (count > 9) {
    const low = value % 1e9;
    return writeDigits(low, 9, bytes, writeDigits((value - low) / 1e9, count - 9, bytes, at));
  }
  for (let place = at + count - 1, rest = value | 0; place >= at; place--) {
    const higher = (rest / 10) | 0;
    bytes[place] = ZERO + rest - 10 * higher;
    rest = higher;
  }
  return at + count;
}

/** A whole number, with the point before its last `scale` digits. */
function writeScaled(value: number, scale: number, bytes: Uint8Array, at: number): number {
  if (scale > SAFE_DIGITS) return -1;
  if (value < 0) bytes[at++] = MINUS;
  const size = Math.abs(value);
  let count = scale + 1;
  while (count <= SAFE_DIGITS && size >= POWERS[count]!) count++;
  const end = writeDigits(size, count, bytes, at);
  if (scale === 0) return end;
  for (let place = end; place > end - scale; place--) bytes[place] = bytes[place - 1]!;
  bytes[end - scale] = POINT;
  return end + 1;
}

/** Most doubles in tables were typed with a few decimals. Others have no shortcut. */
function writeDouble(value: number, fewestDecimals: number, bytes: Uint8Array, at: number): number {
  if (Object.is(value, -0)) return -1;
  for (let scale = fewestDecimals; scale <= 6; scale++) {
    const scaled = Math.round(value * POWERS[scale]!);
    if (!(Math.abs(scaled) < POWERS[SAFE_DIGITS]!)) break;
    if (scaled / POWERS[scale]! === value) return writeScaled(scaled, scale, bytes, at);
  }
  return -1;
}

function dayWriter(): Shortcut {
  const known = new Map<number, Uint8Array>();
  return (days, bytes, at) => {
    if (!known.has(days)) known.set(days, encoder.encode(dayText(days)));
    const text = known.get(days)!;
    for (let place = 0; place < text.length; place++) bytes[at++] = text[place]!;
    return at;
  };
}

/** It takes whole seconds, and ticks where all the digits of the unit are shown. */
function timestampWriter(decimals: number, separator: string, isUtc: boolean): Shortcut {
  const [writeDay, perSecond, between] = [dayWriter(), POWERS[decimals]!, separator.charCodeAt(0)];
  return (ticks, bytes, at) => {
    if (!Number.isSafeInteger(ticks) || ticks < 0) return -1;
    const fraction = decimals === 0 ? 0 : ticks % perSecond;
    const seconds = (ticks - fraction) / perSecond;
    const days = Math.floor(seconds / 86_400);
    const clock = (seconds - days * 86_400) | 0;
    at = writeDay(days, bytes, at);
    bytes[at] = between;
    bytes[writeDigits((clock / 3600) | 0, 2, bytes, at + 1)] = COLON;
    bytes[writeDigits(((clock / 60) | 0) % 60, 2, bytes, at + 4)] = COLON;
    at = writeDigits(clock % 60, 2, bytes, at + 7);
    if (decimals > 0) {
      bytes[at] = POINT;
      at = writeDigits(fraction, decimals, bytes, at + 1);
    }
    if (isUtc) bytes[at++] = ZULU;
    return at;
  };
}

/** A shortcut takes the stored number divided by `unit`. */
function shortcutOf(
  type: ValueType,
  { decimals = 0, separator = "T" }: Spelling,
): { write: Shortcut; unit?: number } | undefined {
  switch (type.kind) {
    case "integer":
      return {
        write: (value, bytes, at) =>
          value >= 0 || (value < 0 && type.isSigned) ? writeScaled(value, 0, bytes, at) : -1,
      };
    case "decimal":
      return { write: (value, bytes, at) => (Number.isNaN(value) ? -1 : writeScaled(value, type.scale, bytes, at)) };
    case "double":
      return { write: (value, bytes, at) => writeDouble(value, Math.min(decimals, 1), bytes, at) };
    case "date": {
      const writeDay = dayWriter();
      return { write: (value, bytes, at) => (Number.isNaN(value) ? -1 : writeDay(value, bytes, at)) };
    }
    case "timestamp":
      if (decimals > type.unitDigits) return undefined;
      return { write: timestampWriter(decimals, separator, type.isUtc), unit: POWERS[type.unitDigits - decimals] };
    default:
      return undefined;
  }
}

/** The texts of a page's values as UTF-8. They are made as a pass reaches them, so that it can give way in between. */
export class SpelledValues {
  private readonly values: Values;
  private readonly isAscii: boolean;
  private readonly spell: Speller;
  private readonly write: Shortcut | undefined;
  /** What the shortcut takes, until all are spelled. */
  private numbers: Float64Array | undefined;
  private readonly starts: Int32Array;
  private bytes: Uint8Array;
  private count = 0;

  constructor(values: Values, type: ValueType, spelling: Spelling, spell: Speller) {
    const shortcut = shortcutOf(type, spelling);
    this.values = values;
    this.isAscii = type.kind !== "text" && type.kind !== "json";
    this.spell = spell;
    this.write = shortcut?.write;
    this.numbers = shortcut && exactNumbers(values, type, shortcut.unit);
    this.starts = new Int32Array(values.length + 1);
    this.bytes = new Uint8Array(SHORTCUT_BYTES + USUAL_BYTES * values.length);
  }

  /** At least the first `count` of them. */
  first(count: number): ByteArrays {
    const { numbers, starts, write } = this;
    for (let place = this.count; place < count; place++) {
      const at = starts[place]!;
      this.reserve(at + SHORTCUT_BYTES);
      const end = numbers ? write!(numbers[place]!, this.bytes, at) : -1;
      starts[place + 1] = end >= 0 ? end : this.writeText(this.spell(this.values.at(place)!), at);
    }
    this.count = Math.max(this.count, count);
    if (this.count === this.values.length) this.numbers = undefined;
    return new ByteArrays(this.bytes, starts.subarray(0, this.count + 1));
  }

  private writeText(text: string, at: number): number {
    this.reserve(at + 3 * text.length);
    const { bytes } = this;
    if (!this.isAscii) return at + encoder.encodeInto(text, bytes.subarray(at)).written;
    for (let letter = 0; letter < text.length; letter++) bytes[at++] = text.charCodeAt(letter);
    return at;
  }

  private reserve(size: number): void {
    if (size <= this.bytes.length) return;
    const larger = new Uint8Array(2 * size);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
