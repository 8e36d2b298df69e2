import { useSyncExternalStore } from "react";

const NARROW = matchMedia("(width < 1024px)");

function subscribe(onChange: () => void): () => void {
  NARROW.addEventListener("change", onChange);
  return () => NARROW.removeEventListener("change", onChange);
}

/** The window has no room for two panels side by side. */
export const useIsNarrow = (): boolean => useSyncExternalStore(subscribe, () => NARROW.matches);
