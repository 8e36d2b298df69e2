/** `column` applies only in rows where the cell of `on` is present and, if there is a test, passes it. */
export interface BoundCondition {
  column: number;
  on: number;
  test: { values: string[]; wanted: boolean } | null;
}

/** `text` is the trimmed cell of `on`, or undefined where that is missing. The scanner does the same on bytes. */
export const conditionHolds = ({ test }: BoundCondition, text: string | undefined): boolean =>
  text !== undefined && (!test || test.values.includes(text) === test.wanted);
