import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Filter, FilterCondition } from "../../core/filter/condition.ts";
import { describeCondition } from "../../core/filter/wording.ts";
import { chipsOf } from "../../state/focus.ts";
import { useStore } from "../../state/store.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { AddCondition } from "./AddCondition.tsx";
import styles from "./filters.module.css";

interface Props {
  label: string;
  filter: Filter | undefined;
  /** Offers "is valid" and "is invalid". */
  withValidity?: boolean;
  /** The columns to choose from, where steps have changed them. */
  names?: readonly string[];
  /** Gets undefined for no conditions, which leaves the key out of a recipe. */
  onChange(filter: FilterCondition[] | undefined): void;
}

/** A label and a list of conditions that must all hold, for a form's grid. */
export function FilterEditor({ label, filter = [], withValidity, names, onChange }: Props): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  const isNew = (condition: FilterCondition): boolean =>
    !filter.some((each) => JSON.stringify(each) === JSON.stringify(condition));
  const inGrid = useStore(chipsOf)
    .flatMap(({ focus }) => focus.condition ?? [])
    .filter((condition) => isNew(condition) && (withValidity || condition.valid === undefined));
  // The button that was pressed goes away, and the keyboard must not lose its place.
  const change = (conditions: FilterCondition[]): void => {
    group.current!.querySelector<HTMLElement>("[aria-haspopup]")!.focus();
    onChange(conditions.length > 0 ? conditions : undefined);
  };
  return (
    <>
      <span className="muted">{label}</span>
      <div ref={group} className={styles.conditions} role="group" aria-label={label}>
        {filter.map((condition, at) => {
          const text = describeCondition(condition);
          return (
            <span key={at} className="chip" title={text}>
              <span className="clipped">{text}</span>
              <IconButton icon={X} label={`Remove: ${text}`} small onClick={() => change(filter.toSpliced(at, 1))} />
            </span>
          );
        })}
        <AddCondition
          label="Add condition"
          withValidity={withValidity}
          names={names}
          onAdd={(condition) => isNew(condition) && onChange([...filter, condition])}
        />
        {inGrid.length > 0 && (
          <button type="button" className="link hint" onClick={() => change([...filter, ...inGrid])}>
            Use the grid's filters
          </button>
        )}
      </div>
    </>
  );
}
