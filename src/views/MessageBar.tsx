import type { ReactNode } from "react";
import { describeFailure } from "../state/failures.ts";
import { activeFile, activeSession, useStore } from "../state/store.ts";
import { Bar, PageMessage } from "./ui/Message.tsx";

/** The failure of the file on screen, which stays until it is resolved, then the page's message and the file's notice. */
export function MessageBar({ errorsOnly = false }: { errorsOnly?: boolean }): ReactNode {
  const failure = useStore((state) => activeFile(state)?.failure);
  const notice = useStore((state) => activeFile(state)?.notice);
  return (
    <>
      {failure && <Bar message={describeFailure(activeSession(), failure)} />}
      <PageMessage errorsOnly={errorsOnly} />
      {notice && !errorsOnly && (
        <Bar message={notice} onDismiss={() => activeSession().update({ notice: undefined })} />
      )}
    </>
  );
}
