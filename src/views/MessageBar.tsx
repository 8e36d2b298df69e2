import { CircleAlert, Info, X } from "lucide-react";
import type { ReactNode } from "react";
import { describeFailure } from "../state/failures.ts";
import type { Message } from "../state/session/types.ts";
import { activeFile, activeSession, showMessage, useStore } from "../state/store.ts";
import { classes } from "./ui/classes.ts";
import { IconButton } from "./ui/IconButton.tsx";
import styles from "./message-bar.module.css";

function Bar({ message, onDismiss }: { message: Message; onDismiss?(): void }): ReactNode {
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

/** The failure of the file on screen, which stays until it is resolved, then the page's message and the file's notice. */
export function MessageBar({ errorsOnly = false }: { errorsOnly?: boolean }): ReactNode {
  const message = useStore((state) => state.message);
  const failure = useStore((state) => activeFile(state)?.failure);
  const notice = useStore((state) => activeFile(state)?.notice);
  return (
    <>
      {failure && <Bar message={describeFailure(activeSession(), failure)} />}
      {message && (!errorsOnly || message.tone === "error") && (
        <Bar message={message} onDismiss={() => showMessage(null)} />
      )}
      {notice && !errorsOnly && (
        <Bar message={notice} onDismiss={() => activeSession().update({ notice: undefined })} />
      )}
    </>
  );
}
