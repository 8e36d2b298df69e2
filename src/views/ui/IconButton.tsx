import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { classes } from "./classes.ts";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  small?: boolean;
}

export function IconButton({ icon: Icon, label, small, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={classes("button quiet icon", small && "small")}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon size={small ? 14 : 16} aria-hidden />
    </button>
  );
}
