/** Starts a compiled kernel in a memory of a fixed size, so that views of that memory stay valid. */
export function instantiate(base64: string, pages: number): { exports: unknown; buffer: ArrayBuffer } {
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const module = new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  return { exports: new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer };
}

/** Gives one kernel to all callers, started on first use. Null where WebAssembly, or its SIMD, is missing or forbidden. */
export function sharedIfAllowed<T>(start: () => T): () => T | null {
  let shared: T | null | undefined;
  return () => {
    try {
      return shared === undefined ? (shared = start()) : shared;
    } catch {
      return (shared = null);
    }
  };
}
