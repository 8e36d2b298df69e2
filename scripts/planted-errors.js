// Plants errors in a sound table, and scores a list of suspected cells and a repair against them.

/** Numbers from 0 to 1 that depend only on the seed (mulberry32). */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const spliced = (text, at, length, inserted) => text.slice(0, at) + inserted + text.slice(at + length);

/** Each gives a damaged cell. One that leaves the cell as it was plants nothing. */
const ERRORS = {
  swap: ({ cell, at }) => spliced(cell, at, 2, cell.charAt(at + 1) + cell.charAt(at)),
  "wrong letter": ({ cell, at, pick }) => spliced(cell, at, 1, pick([..."abcdefghijklmnopqrstuvwxyz"])),
  "lost letter": ({ cell, at }) => (cell.length > 3 ? spliced(cell, at, 1, "") : cell),
  "foreign character": ({ cell, at, pick }) => spliced(cell, at, pick([0, 1]), pick([..."#@ßøж\uFFFD"])),
  "wrong column": ({ cell, row, pick }) => pick(row.filter((other) => /\w/.test(other) && other !== "NA")) ?? cell,
  "stray suffix": ({ cell, pick }) => cell + pick(["*", " (2)", "_x", " NY", ".."]),
  "doubled apostrophe": ({ cell }) => cell.replace("'", "''"),
  "letter case": ({ cell }) => (cell === cell.toUpperCase() ? cell.toLowerCase() : cell.toUpperCase()),
};

/** Damages about `share` of the present cells. `planted` maps "row column", both from 0, to the kind of error. */
export function plantErrors(rows, seed, share = 0.01) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const planted = new Map();
  const dirty = rows.map((row, at) =>
    row.map((cell, column) => {
      if (["", "NA", "N/A", "empty"].includes(cell) || random() >= share) return cell;
      const kind = cell.includes("'") ? "doubled apostrophe" : pick(Object.keys(ERRORS));
      const damaged = ERRORS[kind]({ cell, row, pick, at: Math.floor(random() * cell.length) });
      if (damaged.trim() !== cell.trim()) planted.set(`${at} ${column}`, kind);
      return damaged.trim() === cell.trim() ? cell : damaged;
    }),
  );
  return { dirty, planted };
}

/** How many planted cells a repair has put right, and how many other cells it has changed by more than white space. */
export function scoreRepair(sound, repaired, planted) {
  const tidy = (cell) => cell.trim().replaceAll(/\s+/g, " ");
  const counts = { fixed: 0, spoiled: 0 };
  for (const [at, row] of sound.entries()) {
    for (const [column, cell] of row.entries()) {
      const isRight = tidy(repaired[at][column]) === tidy(cell);
      if (planted.has(`${at} ${column}`)) counts.fixed += Number(isRight);
      else counts.spoiled += Number(!isRight);
    }
  }
  return counts;
}
