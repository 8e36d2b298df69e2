import { looseName } from "../../core/names.ts";

const STORAGE_VERSION = 1;

/** Says which file an entry is for. */
export interface FileKey {
  fileName: string;
  columnsKey: string;
}

/** The same for the same columns in any order or letter case. A hash, since 20,000 names would crowd the storage. */
export function columnsKeyOf(names: readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const character of names.map(looseName).toSorted().join("\n"))
    hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return `${names.length}:${(hash >>> 0).toString(36)}`;
}

export const fileKeyOf = (fileName: string, names: readonly string[]): FileKey => ({
  fileName,
  columnsKey: columnsKeyOf(names),
});

export interface StoredList<T> {
  /** Newest first. Their contents have not been checked. */
  all(): (FileKey & T)[];
  get(file: FileKey): (FileKey & T) | undefined;
  /** Stores a file's entry, or removes it when there is none. False when the browser's storage is blocked or full. */
  set(file: FileKey, entry: T | null): boolean;
}

/**
 * Entries by file in the browser's storage, as `{ version, [name]: [...] }` under `lacuna.NAME`. Past `most` entries
 * the oldest is removed, so a list of what users have made must have no such limit.
 */
export function storedList<T extends object>(name: string, most = Infinity): StoredList<T> {
  const key = `lacuna.${name}`;
  const isFor = (file: FileKey, entry: FileKey): boolean =>
    entry.fileName === file.fileName && entry.columnsKey === file.columnsKey;
  function stored(): Record<string, unknown> {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }
  function all(): (FileKey & T)[] {
    const { version, [name]: entries } = stored();
    if (version !== STORAGE_VERSION || !Array.isArray(entries)) return [];
    return entries.filter((entry: Partial<FileKey> | null) => typeof entry?.fileName === "string");
  }
  function set({ fileName, columnsKey }: FileKey, entry: T | null): boolean {
    // What a later release stored is not this one's to overwrite.
    if (Number(stored()["version"]) > STORAGE_VERSION) return false;
    const others = all().filter((each) => !isFor({ fileName, columnsKey }, each));
    const entries = entry ? [{ fileName, columnsKey, ...entry }, ...others].slice(0, most) : others;
    try {
      localStorage.setItem(key, JSON.stringify({ version: STORAGE_VERSION, [name]: entries }));
      return true;
    } catch {
      return false;
    }
  }
  return { all, get: (file) => all().find((entry) => isFor(file, entry)), set };
}
