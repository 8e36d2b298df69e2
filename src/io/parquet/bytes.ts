import { ensure, isCount } from "./damage.ts";
import type { DataReader } from "./hyparquet-internals.ts";

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const readerOf = (bytes: Uint8Array): DataReader => ({ view: viewOf(bytes), offset: 0 });

export const bytesLeft = ({ view, offset }: DataReader): number => view.byteLength - offset;

export function take(reader: DataReader, length: number): Uint8Array {
  ensure(isCount(length, bytesLeft(reader)), "it ends early");
  reader.offset += length;
  return new Uint8Array(reader.view.buffer, reader.view.byteOffset + reader.offset - length, length);
}

function nextByte(reader: DataReader): number {
  ensure(bytesLeft(reader) > 0, "it ends early");
  return reader.view.getUint8(reader.offset++);
}

export function readVarint(reader: DataReader): number {
  for (let value = 0, scale = 1; ; scale *= 128) {
    ensure(scale < 2 ** 70, "a number does not end");
    const byte = nextByte(reader);
    value += (byte & 127) * scale;
    if (byte < 128) return value;
  }
}

const THRIFT = { true: 1, false: 2, byte: 3, i64: 6, double: 7, binary: 8, list: 9, struct: 12 };
const MOST_THRIFT_DEPTH = 20;

function skipThrift(reader: DataReader, type: number, depth: number): void {
  ensure(depth < MOST_THRIFT_DEPTH, "it is nested too deeply");
  if (type <= THRIFT.byte) nextByte(reader);
  else if (type <= THRIFT.i64) readVarint(reader);
  else if (type === THRIFT.double) take(reader, 8);
  else if (type === THRIFT.binary) take(reader, readVarint(reader));
  else if (type === THRIFT.list) {
    const head = nextByte(reader);
    const length = head >> 4 === 15 ? readVarint(reader) : head >> 4;
    for (let at = 0; at < length; at++) skipThrift(reader, head & 15, depth + 1);
  } else {
    ensure(type === THRIFT.struct, "a field has no known type");
    for (let head = nextByte(reader); head & 15; head = nextByte(reader)) {
      if (head < 16) readVarint(reader);
      if ((head & 15) > THRIFT.false) skipThrift(reader, head & 15, depth + 1);
    }
  }
}

/** hyparquet allocates the lengths that a header declares, so first see that the bytes are there. */
export const checkThrift = (reader: DataReader): void => skipThrift({ ...reader }, THRIFT.struct, 0);
