import { type ReactNode, useId } from "react";
import styles from "./segments.module.css";

interface Props<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: ReactNode])[];
  onChange(value: T): void;
}

export function Segments<T>({ label, value, options, onChange }: Props<T>): ReactNode {
  const name = useId();
  return (
    <div className={styles.segments} role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={String(option)}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
