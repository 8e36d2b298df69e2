import { Tabs } from "radix-ui";
import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { resumeAnalysis, stopAnalysis } from "../../state/focus.ts";
import { useFile, useIsSummary } from "../../state/hooks.ts";
import { CombinedFile } from "../../state/intake/combined-file.ts";
import { useProblemSearch } from "../../state/problems.ts";
import { setState, useStore } from "../../state/store.ts";
import { GapsTab } from "../gaps/GapsTab.tsx";
import { Headline } from "../overview/Headline.tsx";
import { Overview } from "../overview/Overview.tsx";
import { ProblemsTab } from "../problems/ProblemsTab.tsx";
import { ColumnsTab } from "../profile/ColumnsTab.tsx";
import { RulesTab } from "../rules/RulesTab.tsx";
import { ScorecardTab } from "../scorecard/ScorecardTab.tsx";
import { StepsTab } from "../steps/StepsTab.tsx";
import { TimelineTab } from "../timeline/TimelineTab.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import styles from "./tabs.module.css";

const FilesTab = lazy(() => import("../files/FilesTab.tsx"));
const CompareTab = lazy(() => import("../compare/CompareTab.tsx"));

const TABS: Record<string, { label: string; Panel: ComponentType; needsRows?: string }> = {
  overview: { label: "Overview", Panel: Overview },
  files: { label: "Files", Panel: FilesTab },
  problems: { label: "Problems", Panel: ProblemsTab, needsRows: "Finding problems needs" },
  columns: { label: "Columns", Panel: ColumnsTab },
  gaps: { label: "Gaps", Panel: GapsTab },
  rules: { label: "Rules", Panel: RulesTab, needsRows: "Checking rules needs" },
  steps: { label: "Steps", Panel: StepsTab },
  timeline: { label: "Timeline", Panel: TimelineTab },
  scorecard: { label: "Open data", Panel: ScorecardTab, needsRows: "The open data metrics need" },
  compare: { label: "Compare", Panel: CompareTab },
};

function BackgroundWork(): ReactNode {
  const progress = useFile((file) => file.backgroundProgress);
  const isStopped = useFile((file) => file.isStopped);
  // The result's own progress bar has a Cancel, and one way to stop is enough.
  const isBusy = useFile((file) => file.progress !== undefined);
  if (isBusy || (!progress && !isStopped)) return null;
  return (
    <p className={classes(styles.backgroundWork, "inline muted digits")}>
      <span className="clipped">{isStopped ? "Analysis stopped" : progress!.task}</span>{" "}
      {!isStopped && `${Math.floor(100 * progress!.done)}%`}
      <button type="button" className="link" onClick={isStopped ? resumeAnalysis : stopAnalysis}>
        {isStopped ? "Resume" : "Stop"}
      </button>
    </p>
  );
}

/** Apart from the tabs, so that its progress renders none of them. */
function ProblemSearch(): ReactNode {
  useProblemSearch();
  return null;
}

const scrollIntoView = (tab: HTMLElement | null): void =>
  void tab?.scrollIntoView({ block: "nearest", inline: "nearest" });

export function TabPanels(): ReactNode {
  const tab = useStore((state) => state.tab);
  const isSummary = useIsSummary();
  const isCombined = useFile(({ source }) => source instanceof CombinedFile);
  const isAlone = useStore((state) => state.files.length < 2);
  const tabs = Object.entries(TABS).filter(
    ([value]) => (value !== "compare" || !isAlone) && (value !== "files" || isCombined),
  );
  return (
    <Tabs.Root
      data-testid="tabs"
      className={classes(styles.tabs, "card")}
      value={tab}
      onValueChange={(chosen) => setState({ tab: chosen })}
    >
      <div className={styles.tabBar}>
        <Tabs.List aria-label="Views">
          {tabs.map(([value, { label }]) => (
            // Left to itself, the stop for the Tab key stays on the tab that was focused last, and focus selects it.
            <Tabs.Trigger
              key={value}
              value={value}
              tabIndex={value === tab ? 0 : -1}
              ref={value === tab ? scrollIntoView : undefined}
            >
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <ProblemSearch />
        <BackgroundWork />
        {tab !== "overview" && <Headline />}
      </div>
      {tabs.map(([value, { label, Panel, needsRows }]) => (
        <Tabs.Content key={value} value={value} className={styles.tabPanel} tabIndex={-1}>
          {needsRows && isSummary ? (
            <div className="panes">
              <NeedsRows what={needsRows} />
            </div>
          ) : (
            <Boundary name={`The ${label} tab`} frame={(error) => <div className="panes">{error}</div>}>
              <Suspense>
                <Panel />
              </Suspense>
            </Boundary>
          )}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
