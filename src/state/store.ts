import { create } from "zustand";
import type { Progress } from "../core/job.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Description, Details, Question, RowOrder, Summary } from "../engine/types.ts";
import type { TableClient } from "../worker/client.ts";

/** A recipe being edited. Open files with like columns share one. */
export interface Draft {
  question: Question;
  past: Question[];
  future: Question[];
}

/** The worker's latest reply. The whole of it is replaced at once, so that figures never disagree on screen. */
export interface Answer {
  question: Question;
  /** The count of edits that it reflects. */
  revision: number;
  description: Description;
  summary: Summary;
}

export interface OpenFile {
  id: number;
  source: File;
  /** As detected, before any override. Recipes are matched to files by these. */
  detectedNames: readonly string[];
  client: TableClient;
  draftId: number;
  answer: Answer;
  /** They lag behind the answer during a drag. */
  details?: { revision: number; values: Details } | undefined;
  /** Set while the file is read again under new markers or settings. */
  rereading?: Progress | undefined;
  /** Its worker died or it changed on disk. It must be opened again. */
  broken?: boolean;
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
  loading: { name: string; size: number; progress?: Progress } | null;
  exporting: Progress | null;
  message: Message | null;
  rowOrder: RowOrder;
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
  loading: null,
  exporting: null,
  message: null,
  rowOrder: ALL_ROWS,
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
