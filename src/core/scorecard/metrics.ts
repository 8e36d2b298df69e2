import { sum } from "../collections.ts";
import { shareOf } from "../gaps/completeness.ts";
import { hasItem, type MetadataItem, type MetadataItems } from "../metadata/types.ts";

type Share = number | null;

/** Shares from 0 to 1. A part that cannot be judged is null, and is left out of its mean. */
export interface Metrics {
  overall: Share;
  traceability: { creation: Share; update: Share; value: Share };
  completeness: { cells: Share; rows: Share; value: Share };
  compliance: { standardColumns: Share; egms: Share; value: Share };
}

/** What the metrics of a data set follow from, and what pooling adds up. */
export interface Evidence {
  metadata: MetadataItems | null;
  rows: number;
  counts: {
    completeRows: number;
    applicableCells: number;
    missingCells: number;
    judgedColumns: number;
    standardColumns: number;
  };
}

/** The metadata items behind each part, with how much each counts. */
export const ITEM_WEIGHTS = {
  creation: { source: 2, created: 1 },
  update: { updates: 1, updated: 1 },
  egms: { source: 1, created: 1, category: 1, title: 1 },
} as const satisfies Record<string, Partial<Record<MetadataItem, number>>>;

function meanOf(...parts: Share[]): Share {
  const judged = parts.filter((part) => part !== null);
  return shareOf(sum(judged), judged.length);
}

function metadataShare(metadata: MetadataItems | null, part: keyof typeof ITEM_WEIGHTS): Share {
  const weights = Object.entries(ITEM_WEIGHTS[part]) as [MetadataItem, number][];
  const found = weights.map(([item, weight]) => (metadata && hasItem(metadata, item) ? weight : 0));
  return metadata && sum(found) / sum(weights.map(([, weight]) => weight));
}

/** Of one data set, or of several: their cells, rows and columns are pooled, and their metadata parts averaged. */
export function metricsOf(dataSets: readonly Evidence[]): Metrics {
  const total = (key: keyof Evidence["counts"]): number => sum(dataSets.map(({ counts }) => counts[key]));
  const averaged = (part: keyof typeof ITEM_WEIGHTS): Share =>
    meanOf(...dataSets.map(({ metadata }) => metadataShare(metadata, part)));
  const withValue = <T extends Record<string, Share>>(parts: T): T & { value: Share } => ({
    ...parts,
    value: meanOf(...Object.values(parts)),
  });
  const traceability = withValue({ creation: averaged("creation"), update: averaged("update") });
  const completeness = withValue({
    cells: shareOf(total("applicableCells") - total("missingCells"), total("applicableCells")),
    rows: shareOf(total("completeRows"), sum(dataSets.map(({ rows }) => rows))),
  });
  const compliance = withValue({
    standardColumns: shareOf(total("standardColumns"), total("judgedColumns")),
    egms: averaged("egms"),
  });
  return {
    overall: meanOf(traceability.value, completeness.value, compliance.value),
    traceability,
    completeness,
    compliance,
  };
}

export type Metric = Exclude<keyof Metrics, "overall">;

export interface MetricLine {
  metric: Metric;
  label: string;
  value: Share;
  parts: { label: string; short: string; value: Share }[];
}

/** The metrics as the page, the report and the command list them. */
export function metricLines({ traceability, completeness, compliance }: Metrics): MetricLine[] {
  const line = (metric: Metric, label: string, value: Share, parts: Record<string, Share>): MetricLine => ({
    metric,
    label,
    value,
    parts: Object.entries(parts).map(([name, share]) => ({
      label: name,
      short: name.replace(/^(Complete|Standard) | metadata$/, "").replace(/^[A-Z]/, (first) => first.toLowerCase()),
      value: share,
    })),
  });
  return [
    line("traceability", "Traceability", traceability.value, {
      Creation: traceability.creation,
      Updates: traceability.update,
    }),
    line("completeness", "Completeness", completeness.value, {
      "Complete cells": completeness.cells,
      "Complete rows": completeness.rows,
    }),
    line("compliance", "Compliance", compliance.value, {
      "Standard columns": compliance.standardColumns,
      "eGMS metadata": compliance.egms,
    }),
  ];
}
