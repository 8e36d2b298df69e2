import { CircleAlert, Info, X } from "lucide-react";
import type { ReactNode } from "react";
import { showMessage, useStore } from "../state/store.ts";
import { classes } from "./ui/classes.ts";
import { IconButton } from "./ui/IconButton.tsx";
import styles from "./message-bar.module.css";

export function MessageBar(): ReactNode {
  const message = useStore((state) => state.message);
  if (!message) return null;
  const { tone, title, text, actions } = message;
  const Icon = tone === "error" ? CircleAlert : Info;
  return (
    <div
      className={classes(styles.message, tone === "error" && styles.error)}
      role={tone === "error" ? "alert" : "status"}
    >
      <Icon size={16} aria-hidden />
      <p className={styles.messageText}>
        {title && <strong>{title}</strong>}
        {text}
      </p>
      {actions?.map(({ label, run }) => (
        <button
          key={label}
          type="button"
          className="button small"
          onClick={() => {
            showMessage(null);
            run();
          }}
        >
          {label}
        </button>
      ))}
      <IconButton icon={X} label="Dismiss" small onClick={() => showMessage(null)} />
    </div>
  );
}
