const MOST_REMEMBERED = 20_000;

/** Remembers a function's results for the first texts that it sees. A column's values mostly repeat. */
export function remembered<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as T;
    const result = compute(text);
    if (known.size < MOST_REMEMBERED) known.set(text, result);
    return result;
  };
}
