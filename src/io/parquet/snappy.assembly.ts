// AssemblyScript, which the build compiles to WebAssembly. It copies 16 bytes at a time, and so may read and write up
// to 64 bytes past the end of either range.

/** Unpacks Snappy's elements, which follow its length. False unless they are sound and fill the output exactly. */
export function unpack(from: u32, fromEnd: u32, first: u32, end: u32): bool {
  let to = first;
  while (from < fromEnd) {
    const tag: u32 = load<u8>(from);
    const next = load<u32>(from, 1);
    const kind = tag & 3;
    let length = (tag >> 2) + 1;
    if (kind == 0) {
      from++;
      if (length <= 16) v128.store(to, v128.load(from));
      else {
        if (length > 60) {
          from += length - 60;
          length = (next & (u32.MAX_VALUE >> (8 * (64 - length)))) + 1;
        }
        if (from > fromEnd || length - 1 >= fromEnd - from || length > end - to) return false;
        for (let at: u32 = 0; at < length; at += 16) v128.store(to + at, v128.load(from + at));
      }
      from += length;
    } else {
      // Which kind of copy comes next cannot be predicted, so these are choices of value and not branches.
      const far = select<u32>(next & 65535, next, kind == 2);
      const distance = select<u32>(((tag >> 5) << 8) | (next & 255), far, kind == 1);
      length = select<u32>(((tag >> 2) & 7) + 4, length, kind == 1);
      from += kind + 1 + u32(kind == 3);
      if (distance - 1 >= to - first) return false;
      const copied = to - distance;
      if (distance >= 16 || distance >= length) {
        v128.store(to, v128.load(copied));
        for (let at: u32 = 16; at < length; at += 16) v128.store(to + at, v128.load(copied + at));
      } else if (distance >= 8) {
        for (let at: u32 = 0; at < length; at += 8) store<u64>(to + at, load<u64>(copied + at));
      } else {
        for (let at: u32 = 0; at < length; at++) store<u8>(to + at, load<u8>(copied + at));
      }
    }
    to += length;
    if (to > end) return false;
  }
  return from == fromEnd && to == end;
}
