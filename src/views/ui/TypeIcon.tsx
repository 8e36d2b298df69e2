import { Calendar, DecimalsArrowRight, Hash, type LucideIcon, ToggleLeft, Type } from "lucide-react";
import type { ReactNode } from "react";
import type { ColumnType } from "../../core/values/types.ts";
import { useColumnType } from "../../state/hooks.ts";

const ICONS: Record<ColumnType, LucideIcon> = {
  text: Type,
  integer: Hash,
  number: DecimalsArrowRight,
  boolean: ToggleLeft,
  date: Calendar,
};

export const TYPE_LABELS: Record<ColumnType, string> = {
  text: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "Yes or no",
  date: "Date",
};

export function TypeIcon({ column }: { column: number }): ReactNode {
  const type = useColumnType(column) ?? "text";
  const Icon = ICONS[type];
  return (
    <Icon className="muted" size={13} aria-hidden>
      <title>{TYPE_LABELS[type]}</title>
    </Icon>
  );
}
