import { type ReactNode, useEffect } from "react";
import { useFile } from "../state/hooks.ts";
import { useProblems } from "../state/problems.ts";
import { cancelComputing, redo, undo } from "../state/recipe/edits.ts";
import { Panels } from "./Panels.tsx";
import { TopBar, TopBarFrame } from "./top-bar/TopBar.tsx";
import { AfterFirstPaint } from "./ui/AfterFirstPaint.tsx";
import { Boundary } from "./ui/Boundary.tsx";
import { isDialogOpen } from "./ui/Modal.tsx";
import { TaskProgress } from "./ui/TaskProgress.tsx";
import styles from "./workbench.module.css";

const HAS_OWN_UNDO = "textarea, input:is([type=text], [type=search]):not([data-applied=true])";

function onUndoKeys(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  if (event.target instanceof Element && event.target.matches(HAS_OWN_UNDO)) return;
  if (isDialogOpen()) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

function Computing(): ReactNode {
  const progress = useFile((file) => file.progress);
  return (
    progress && (
      <div className="floating-task">
        <TaskProgress progress={progress} onCancel={cancelComputing} />
      </div>
    )
  );
}

/** Apart from its children, so that a new revision renders none of them. */
function Frame({ children }: { children: ReactNode }): ReactNode {
  const revision = useFile(({ result }) => (result.isPartial ? undefined : result.revision));
  const isProfiled = useFile((file) => file.analysis?.isProfiled);
  const isSearched = useProblems().data?.isPartial === false;
  const edits = useFile((file) => file.edits);
  return (
    <div
      className={styles.workbench}
      data-testid="workbench"
      data-revision={revision}
      data-edits={edits}
      data-profiled={isProfiled}
      data-searched={isSearched}
    >
      {children}
    </div>
  );
}

export function Workbench(): ReactNode {
  const name = useFile((file) => file.source.name);
  useEffect(() => {
    const startTitle = document.title;
    document.title = `${name} – Lacuna`;
    window.addEventListener("keydown", onUndoKeys);
    return () => {
      document.title = startTitle;
      window.removeEventListener("keydown", onUndoKeys);
    };
  }, [name]);
  return (
    <Frame>
      <AfterFirstPaint meanwhile={<TopBarFrame />}>
        <Boundary name="The top bar" frame={(error) => <TopBarFrame>{error}</TopBarFrame>}>
          <TopBar />
        </Boundary>
      </AfterFirstPaint>
      <Panels />
      <Computing />
    </Frame>
  );
}
