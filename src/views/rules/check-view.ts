import type { ReactNode } from "react";

export interface CheckProps<R> {
  rule: R;
  onChange(change: Partial<R>): void;
}

/** How the editor shows one kind of check. */
export interface CheckView<R> {
  /** In the list of checks, after "must". */
  label: string;
  /** The fields of its own keys, but for `column`. */
  Fields?(props: CheckProps<R>): ReactNode;
  /** What the user has yet to do before the rule can be checked or saved. */
  unfinished?(rule: R): string | false;
}
