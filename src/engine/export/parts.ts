import type { ExportPart } from "../types.ts";

/** It is a table about the file, and not rows of it. So it has no format of its own, and is CSV unless told otherwise. */
export const isListing = (part: ExportPart): boolean => part === "changes" || part === "violations";
