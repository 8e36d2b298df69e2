/**
 * Gives every caller the same promise of a module, so that they go on in the order in which they asked. Chromium
 * settles separate imports last first, and an old request would then supersede a new one.
 */
export function loadedInTurn<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => (loading ??= load());
}
