import { type ReactNode, useEffect } from "react";
import { useIsSummary } from "../state/hooks.ts";
import { changePanel, revealTabs, setDrawerOpen, useLayout } from "../state/layout.ts";
import { useStore } from "../state/store.ts";
import { ColumnPanel } from "./columns/ColumnPanel.tsx";
import { MessageBar } from "./MessageBar.tsx";
import { ReadingNotes } from "./notes/ReadingNotes.tsx";
import { Headline } from "./overview/Headline.tsx";
import { RowPanel } from "./rows/RowPanel.tsx";
import { SummaryNote } from "./rows/SummaryNote.tsx";
import { SkipColumns } from "./SkipColumns.tsx";
import { TabPanels } from "./tabs/TabPanels.tsx";
import { AfterFirstPaint } from "./ui/AfterFirstPaint.tsx";
import { Boundary } from "./ui/Boundary.tsx";
import { classes } from "./ui/classes.ts";
import { Modal } from "./ui/Modal.tsx";
import { Split } from "./ui/Split.tsx";
import { useIsNarrow } from "./ui/use-narrow.ts";
import styles from "./workbench.module.css";

const inCard = (error: ReactNode): ReactNode => <div className="card">{error}</div>;

// These are made once, so that resizing a panel renders nothing inside it.
const COLUMNS = (
  <Boundary name="The column panel" frame={(error) => <aside className={styles.failedPanel}>{error}</aside>}>
    <ColumnPanel />
  </Boundary>
);
const TABS = (
  <Boundary name="The tabs" frame={inCard}>
    <TabPanels />
  </Boundary>
);
const ROWS = (
  <AfterFirstPaint>
    <Boundary name="The rows" frame={inCard}>
      <RowPanel />
    </Boundary>
  </AfterFirstPaint>
);

function WorkArea(): ReactNode {
  const tabs = useLayout((layout) => layout.tabs);
  const isSummary = useIsSummary();
  const isMaximized = tabs.isCollapsed && !isSummary;
  useEffect(() => useStore.subscribe((state, before) => state.tab !== before.tab && revealTabs()), []);
  return (
    <main className={classes(styles.workArea, isMaximized && styles.maximized)} tabIndex={-1}>
      <MessageBar />
      <div className={styles.notes}>
        <Boundary name="The warnings" frame={inCard}>
          <ReadingNotes />
        </Boundary>
      </div>
      {isSummary ? (
        <>
          {TABS}
          <SummaryNote />
        </>
      ) : (
        <Split
          id="tab-panel"
          label="Height of the tabs"
          orientation="vertical"
          state={tabs}
          defaultSize="50%"
          minSizes={[160, 130]}
          onChange={(change) => changePanel("tabs", change)}
        >
          {TABS}
          {ROWS}
        </Split>
      )}
    </main>
  );
}

const WORK_AREA = <WorkArea />;

/** The column panel beside the tabs and the rows, or over them in a narrow window. */
export function Panels(): ReactNode {
  const columns = useLayout((layout) => layout.columns);
  const isDrawerOpen = useLayout((layout) => layout.isDrawerOpen);
  const isNarrow = useIsNarrow();
  useEffect(() => () => setDrawerOpen(false), [isNarrow]);
  return (
    <>
      {!isNarrow && !columns.isCollapsed && <SkipColumns />}
      <Split
        id="column-panel"
        label="Width of the column panel"
        orientation="horizontal"
        state={isNarrow ? { isCollapsed: true } : columns}
        defaultSize={340}
        minSizes={[290, isNarrow ? 0 : 480]}
        isDisabled={isNarrow}
        onChange={(change) => changePanel("columns", change)}
      >
        <AfterFirstPaint>{COLUMNS}</AfterFirstPaint>
        {WORK_AREA}
      </Split>
      {isNarrow && isDrawerOpen && (
        <Modal title="Weights" width={380} isDrawer status={<Headline />} onClose={() => setDrawerOpen(false)}>
          {COLUMNS}
        </Modal>
      )}
    </>
  );
}
