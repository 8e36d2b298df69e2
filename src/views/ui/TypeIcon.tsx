import { Calendar, DecimalsArrowRight, Hash, type LucideIcon, ToggleLeft, Type } from "lucide-react";
import type { ReactNode } from "react";
import type { ColumnType } from "../../core/values/types.ts";
import { useColumnType } from "../../state/hooks.ts";
import { TYPE_LABELS } from "./type-labels.ts";

const ICONS: Record<ColumnType, LucideIcon> = {
  text: Type,
  integer: Hash,
  number: DecimalsArrowRight,
  boolean: ToggleLeft,
  date: Calendar,
};

export function TypeIcon({ column, type: given }: { column: number; type?: ColumnType | undefined }): ReactNode {
  const own = useColumnType(column);
  const type = given ?? own ?? "text";
  const Icon = ICONS[type];
  return (
    <Icon className="muted" size={13} aria-hidden>
      <title>{TYPE_LABELS[type]}</title>
    </Icon>
  );
}
