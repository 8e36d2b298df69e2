import { shortened } from "../wording.ts";

/** What a text must be to match, to follow "is" or "must be". */
export const describePattern = (pattern: string): string => `in the form /${shortened(pattern, 120)}/`;
