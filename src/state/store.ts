import { create } from "zustand";
import type { Warning } from "../core/errors.ts";
import type { Explanation } from "../core/groups/explanations.ts";
import type { Progress } from "../core/job.ts";
import type { Metadata } from "../core/metadata/types.ts";
import type { Profiles } from "../core/profile/profile.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Description, ScoreDetails, ExportPart, Request, RowOrder, Scores } from "../engine/types.ts";
import type { TableClient } from "../worker/client.ts";

/** A recipe being edited. Open files with like columns share one. */
export interface Draft {
  question: Request;
  past: Request[];
  future: Request[];
}

/** The worker's latest reply. The whole of it is replaced at once, so that figures never disagree on screen. */
export interface Answer {
  question: Request;
  /** Set when fills were left out during a drag: the question as it was sent. */
  hurried?: Request | undefined;
  /** The count of edits that it reflects. */
  revision: number;
  description: Description;
  summary: Scores;
}

/** What the background passes have found so far in the table that `key` describes. */
export interface Insight {
  key: string;
  profiles?: Profiles;
  /** False while the profiles cover only the first part of the file. */
  isProfiled: boolean;
  explanations?: Explanation[] | undefined;
}

export type Tab = "overview" | "column" | "gaps" | "fix" | "timeline" | "scorecard";

export type GapsView = "fix-first" | "patterns" | "matrix" | "correlations" | "groups" | "contexts";

export interface OpenFile {
  id: number;
  source: File;
  /** As detected, before any override. Recipes are matched to files by these. */
  detectedNames: readonly string[];
  metadata: Metadata | undefined;
  /** Of its download. */
  warnings: Warning[];
  client: TableClient;
  draftId: number;
  answer: Answer;
  /** The last question that was answered in full, and so the one to go back to. */
  settled: Request;
  /** A fill that is being tried: first its progress, then the question whose rows the grid shows. */
  preview?: { progress?: Progress; question?: Request } | undefined;
  /** They lag behind the answer during a drag. */
  details?: { revision: number; values: ScoreDetails } | undefined;
  /** Set while the file is read again under new markers or settings, or a fill is worked out. */
  rereading?: Progress | undefined;
  insight?: Insight | undefined;
  /** Set while a background pass runs. */
  analysing?: Progress | null;
  /** The user stopped the background passes. */
  isStopped?: boolean;
  /** Its worker died or it changed on disk. It must be opened again. */
  broken?: boolean;
}

/** Metadata that waits for its data. */
export interface MetadataFile {
  file: File;
  read(dataName: string): Metadata;
  /** It has served a file, and waits only for the others that it names. */
  isUsed?: boolean;
}

export interface Message {
  tone: "error" | "info";
  title?: string;
  text: string;
  actions?: { label: string; run(): void }[];
}

export interface State {
  files: readonly OpenFile[];
  activeId: number | null;
  drafts: Readonly<Record<number, Draft>>;
  edits: number;
  dragging: boolean;
  /** A recipe that was opened before any data. */
  waitingRecipe: { name: string; recipe: Recipe } | null;
  waitingMetadata: readonly MetadataFile[];
  /** The dialog that asks for links is open, and starts with this text. */
  linkText: string | null;
  dialog: "report" | "sql" | null;
  isComparing: boolean;
  loading: { name: string; size?: number | undefined; progress?: Progress } | null;
  exporting: Progress | null;
  message: Message | null;
  rowOrder: RowOrder;
  /** Says which rows the focus of `rowOrder` stands for. */
  focusLabel: string;
  tab: Tab;
  gapsView: GapsView;
  /** The column whose profile is shown. */
  shownColumn: number;
  /** The export dialog is open, and starts on these rows. */
  exportPart: ExportPart | null;
  /** A row that the grid should go to, counted from 0. Each request is a new object. */
  soughtRow: { row: number } | null;
}

export const ALL_ROWS: RowOrder = { show: "all", worstFirst: false };

export const useStore = create<State>(() => ({
  files: [],
  activeId: null,
  drafts: {},
  edits: 0,
  dragging: false,
  waitingRecipe: null,
  waitingMetadata: [],
  linkText: null,
  dialog: null,
  isComparing: false,
  loading: null,
  exporting: null,
  message: null,
  rowOrder: ALL_ROWS,
  focusLabel: "",
  tab: "overview",
  gapsView: "fix-first",
  shownColumn: 0,
  exportPart: null,
  soughtRow: null,
}));

export const { getState, setState } = useStore;

export const fileById = (id: number | null, state = getState()): OpenFile | undefined =>
  state.files.find((file) => file.id === id);

export const activeFile = (state = getState()): OpenFile | undefined => fileById(state.activeId, state);

export const draftOf = (file: OpenFile, state = getState()): Draft => state.drafts[file.draftId]!;

export function updateFile(id: number, change: Partial<OpenFile>): void {
  setState(({ files }) => ({ files: files.map((file) => (file.id === id ? { ...file, ...change } : file)) }));
}

export const showMessage = (message: Message | null): void => setState({ message });

export const changeRowOrder = (change: Partial<RowOrder>): void =>
  setState(({ rowOrder }) => ({ rowOrder: { ...rowOrder, ...change } }));

export const goToRow = (row: number): void => setState({ soughtRow: { row } });

export const showColumn = (shownColumn: number): void => setState({ tab: "column", shownColumn });

export const openDialog = (dialog: State["dialog"]): void => setState({ dialog, exportPart: null });

export const closeDialog = (): void => openDialog(null);
