import { type ReactNode, useId } from "react";

/** A label and a control, for a form's grid. */
export function Field({ label, children }: { label: string; children(id: string): ReactNode }): ReactNode {
  const id = useId();
  return (
    <>
      <label className="muted" htmlFor={id}>
        {label}
      </label>
      {children(id)}
    </>
  );
}
