import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { prepareClient, reportUnloaded } from "../state/intake/on-demand.ts";
import { useStore } from "../state/store.ts";
import { FileIntake } from "./start/FileIntake.tsx";
import { LoadingCard } from "./start/LoadingCard.tsx";
import { Welcome } from "./start/Welcome.tsx";
import { Boundary } from "./ui/Boundary.tsx";

/** The worker for the next file waits, so that its start does not slow the profile of the file that has just opened. */
const SPARE_WORKER_DELAY_MS = 2000;

/** Not `React.lazy`, which holds back a view for 300 ms once it has shown a fallback. */
function useWorkbenchModule(): { Workbench: ComponentType } | undefined {
  const [view, setView] = useState<{ Workbench: ComponentType }>();
  useEffect(() => {
    import("./Workbench.tsx").then(setView, reportUnloaded);
  }, []);
  return view;
}

function Page(): ReactNode {
  const activeId = useStore((state) => state.activeId);
  const isLoading = useStore((state) => state.loading !== null);
  const loaded = useWorkbenchModule();
  const isEmpty = activeId === null;
  useEffect(() => {
    if (isLoading) return undefined;
    if (isEmpty) return void prepareClient(true);
    const timer = setTimeout(prepareClient, SPARE_WORKER_DELAY_MS);
    return () => clearTimeout(timer);
  }, [isLoading, isEmpty]);
  return (
    <>
      <FileIntake />
      {activeId !== null && loaded ? (
        <>
          <loaded.Workbench key={activeId} />
          {isLoading && (
            <div className="floating-task">
              <LoadingCard />
            </div>
          )}
        </>
      ) : (
        <Welcome />
      )}
    </>
  );
}

export function App(): ReactNode {
  return (
    <Boundary name="The page">
      <Page />
    </Boundary>
  );
}
