import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { classes } from "./classes.ts";
import styles from "./popup.module.css";

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={classes(styles.popup, styles.menu)}
          align="start"
          sideOffset={6}
          collisionPadding={12}
          // An item may have opened an editor, which then keeps the keyboard.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon: LucideIcon;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, children, ...rest }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item {...rest}>
      <Icon className={styles.menuMark} size={15} aria-hidden />
      {children}
    </DropdownMenu.Item>
  );
}

interface ChoicesProps {
  value: string;
  options: readonly (readonly [value: string, label: string])[];
  onChange(value: string): void;
}

export function MenuChoices({ value, options, onChange }: ChoicesProps): ReactNode {
  return (
    <DropdownMenu.RadioGroup value={value} onValueChange={onChange}>
      {options.map(([option, label]) => (
        <DropdownMenu.RadioItem key={option} value={option}>
          <span className={styles.menuMark}>{option === value && <Check size={15} aria-hidden />}</span>
          <span className="clipped">{label}</span>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuNote({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Label className={styles.menuNote}>
      <strong>{title}</strong>
      <p className="muted hint">{children}</p>
    </DropdownMenu.Label>
  );
}

export const MenuSeparator = DropdownMenu.Separator;
