const STORAGE_VERSION = 1;
const MOST_KEPT = 30;

/** Says which file an entry is for. */
export interface KeptFor {
  fileName: string;
  columnsKey: string;
}

export interface KeptList<T> {
  /** Newest first. Their contents have not been checked. */
  all(): (KeptFor & T)[];
  /** Keeps a file's entry, or forgets it when there is none. False when the browser's storage is blocked or full. */
  keep(file: KeptFor, entry: T | null): boolean;
}

/** Entries by file in the browser's storage, as `{ version, [name]: [...] }` under `lacuna.NAME`. */
export function keptList<T extends object>(name: string): KeptList<T> {
  const key = `lacuna.${name}`;
  function stored(): Record<string, unknown> {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }
  function all(): (KeptFor & T)[] {
    const { version, [name]: entries } = stored();
    if (version !== STORAGE_VERSION || !Array.isArray(entries)) return [];
    return entries.filter((kept: Partial<KeptFor> | null) => typeof kept?.fileName === "string");
  }
  function keep({ fileName, columnsKey }: KeptFor, entry: T | null): boolean {
    // What a later release stored is not this one's to overwrite.
    if (Number(stored()["version"]) > STORAGE_VERSION) return false;
    const others = all().filter((kept) => kept.fileName !== fileName || kept.columnsKey !== columnsKey);
    const entries = entry ? [{ fileName, columnsKey, ...entry }, ...others].slice(0, MOST_KEPT) : others;
    try {
      localStorage.setItem(key, JSON.stringify({ version: STORAGE_VERSION, [name]: entries }));
      return true;
    } catch {
      return false;
    }
  }
  return { all, keep };
}
