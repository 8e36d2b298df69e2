import { CircleAlert, Info, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Message } from "../../state/session/types.ts";
import { showMessage, useStore } from "../../state/store.ts";
import { classes } from "./classes.ts";
import { IconButton } from "./IconButton.tsx";
import styles from "./message.module.css";

export function Bar({ message, onDismiss }: { message: Message; onDismiss?(): void }): ReactNode {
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
            onDismiss?.();
            run();
          }}
        >
          {label}
        </button>
      ))}
      {onDismiss && <IconButton icon={X} label="Dismiss" small onClick={onDismiss} />}
    </div>
  );
}

/** The message about the page as a whole. */
export function PageMessage({ errorsOnly = false }: { errorsOnly?: boolean }): ReactNode {
  const message = useStore((state) => state.message);
  const isShown = message && (!errorsOnly || message.tone === "error");
  return isShown && <Bar message={message} onDismiss={() => showMessage(null)} />;
}
