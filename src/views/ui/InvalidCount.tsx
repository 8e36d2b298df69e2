import type { ReactNode } from "react";
import { formatCount } from "../../core/wording.ts";
import { focusOn } from "../../state/focus.ts";
import { useColumnNames, useInvalidCount } from "../../state/hooks.ts";

/** A tag for a column that has invalid cells. A click shows their rows. */
export function InvalidCount({ column }: { column: number }): ReactNode {
  const [count, name] = [useInvalidCount(column), useColumnNames()[column]];
  return (
    count > 0 && (
      <button
        type="button"
        className="plain tag invalid-text digits"
        title="Present, but they break a rule. Show these rows"
        onClick={() => focusOn({ invalid: column }, `${name} is invalid`)}
      >
        {formatCount(count)} invalid
      </button>
    )
  );
}
