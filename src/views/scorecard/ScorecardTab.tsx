import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Card } from "../../core/scorecard/card.ts";
import type { Metric } from "../../core/scorecard/metrics.ts";
import { useFile } from "../../state/hooks.ts";
import { useCards } from "../../state/query/cards.ts";
import { openDialog, setState, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { DialogBoundary } from "../ui/Modal.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import { Comparison } from "./Comparison.tsx";
import { CompletenessEvidence } from "./CompletenessEvidence.tsx";
import { ComplianceEvidence } from "./ComplianceEvidence.tsx";
import { MetadataEvidence } from "./MetadataEvidence.tsx";
import { MetricList } from "./MetricList.tsx";
import { PairingDialog } from "./PairingDialog.tsx";
import styles from "./scorecard.module.css";

const EVIDENCE: Record<Metric, (props: { card: Card }) => ReactNode> = {
  traceability: MetadataEvidence,
  completeness: CompletenessEvidence,
  compliance: ComplianceEvidence,
};

function DataSetCard(): ReactNode {
  const { cards, isBusy, error } = useCards([useFile((file) => file.id)]);
  const [card] = cards;
  const [metric, setMetric] = useState<Metric>("compliance");
  const Evidence = EVIDENCE[metric];
  if (error && !isBusy) throw new Error(error);
  if (!card)
    return (
      <div className="panes">
        <Waiting />
      </div>
    );
  return (
    <div className={classes("panes", styles.dataSetCard)} aria-busy={isBusy}>
      <MetricList metrics={card} shown={metric} onShow={setMetric} />
      <div className="pane">
        {card.warnings.map(
          ({ code, message }) =>
            code !== "slow-pattern" && (
              <p key={message} className="missing-text">
                {message}
              </p>
            ),
        )}
        <Evidence card={card} />
      </div>
    </div>
  );
}

export function ScorecardTab(): ReactNode {
  const isComparing = useStore((state) => state.isComparing);
  const count = useStore((state) => state.files.length);
  const title = useFile(({ metadata, pairing }) =>
    [metadata?.title, pairing?.metadataFile.file.name].filter(Boolean).join(" · "),
  );
  const [isPairing, setIsPairing] = useState(false);
  return (
    <div className={styles.scorecardTab}>
      <div className="inline">
        <Segments
          label="View of the open data metrics"
          value={isComparing}
          options={[
            [false, "This data set"],
            [true, count > 1 ? `Side by side (${count})` : "Side by side"],
          ]}
          onChange={(chosen) => setState({ isComparing: chosen })}
        />
        <span className="muted clipped spacer" title={title}>
          {!isComparing && title}
        </span>
        <button type="button" className="button small" aria-haspopup="dialog" onClick={() => setIsPairing(true)}>
          Metadata files…
        </button>
        <button type="button" className="button small" aria-haspopup="dialog" onClick={() => openDialog("report")}>
          <FileText size={14} aria-hidden /> Save report…
        </button>
      </div>
      {isComparing ? <Comparison /> : <DataSetCard />}
      {isPairing && (
        <DialogBoundary title="Metadata files" onClose={() => setIsPairing(false)}>
          <PairingDialog onClose={() => setIsPairing(false)} />
        </DialogBoundary>
      )}
    </div>
  );
}
