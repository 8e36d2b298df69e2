import { create } from "zustand";
import type { Progress } from "../core/job.ts";
import type { AuditSettings, Recipe } from "../core/recipe/schema.ts";
import type { Rule } from "../core/rules/registry.ts";
import type { Step } from "../core/steps/registry.ts";
import { formatBytes } from "../core/wording.ts";
import type { ExportPart, RowOrder } from "../engine/types.ts";
import type { Offer } from "./intake/several-files.ts";
import { revealTabs } from "./layout.ts";
import type { Session } from "./session/session.ts";
import type { Message, MetadataFile, Result, SessionState } from "./session/types.ts";

export type GapsView = "fix-first" | "patterns" | "matrix" | "correlations" | "groups" | "contexts";

/** The latest state of a session that has loaded. */
export interface OpenFile extends SessionState {
  id: number;
  session: Session;
  result: Result;
}

/** A step in its editor. It lives here so that it outlasts a visit to another tab or file. */
export interface StepForm<S extends Step = Step> {
  /** The step of the recipe that it will replace. A new step has none. */
  edited?: Step | undefined;
  draft: S;
  /** Further columns that get the same step. */
  otherColumns: readonly string[];
  /** Each opening of the editor has its own. */
  id: number;
}

/** A rule in its editor. */
export interface RuleForm {
  /** The rule of the recipe that it will replace. A new rule has none. */
  edited?: Rule | undefined;
  draft: Rule;
  /** Each opening of the editor has its own. */
  id: number;
}

/** What a file's Timeline shows beyond its recipe. */
export interface TimelineView {
  asOf?: string | undefined;
  /** The audit that it showed while the recipe had none. */
  guess?: AuditSettings;
}

export interface State {
  files: readonly OpenFile[];
  activeId: number | null;
  /** A recipe that was opened before any data. */
  waitingRecipe: { name: string; recipe: Recipe } | null;
  /** Every metadata file that has been opened, newest first. */
  metadataFiles: readonly MetadataFile[];
  /** Those of them that have described no file yet. */
  waitingMetadata: readonly MetadataFile[];
  /** The dialog that asks for links is open, and starts with this text. */
  linkText: string | null;
  /** The dialog that asks how to open several files is open. */
  offer: Offer | null;
  dialog: "report" | "sql" | null;
  isComparing: boolean;
  loading: { name: string; size?: number | undefined; progress?: Progress | undefined } | null;
  exporting: Progress | null;
  /** About the page as a whole. Each file has a notice of its own. */
  message: Message | null;
  rowOrder: RowOrder;
  /** What `rowOrder` was when a file was last shown, by its id. */
  otherOrders: Readonly<Record<number, RowOrder | undefined>>;
  /** A key of `TABS` in `TabPanels`. */
  tab: string;
  gapsView: GapsView;
  /** The name of the column whose profile the Columns tab shows in place of its table. */
  shownColumn: string | null;
  /** By the id of the file. */
  stepForms: Readonly<Record<number, StepForm | undefined>>;
  /** By the id of the file. */
  ruleForms: Readonly<Record<number, RuleForm | undefined>>;
  /** By the id of the file. */
  timelines: Readonly<Record<number, TimelineView | undefined>>;
  /** By the id of the file: how many of the recipe's steps the grid shows. 0 is the source, and undefined is all. */
  shownSteps: Readonly<Record<number, number | undefined>>;
  /** While a step is previewed, the grid shows these steps in place of the recipe's. */
  previewSteps: Step[] | undefined;
  /** The export dialog is open, and starts on these rows. */
  exportPart: ExportPart | null;
  /** A row that the grid should go to, counted from 0. */
  soughtRow: { row: number } | null;
}

export const ALL_ROWS: RowOrder = { show: "all", worstFirst: false };

export const useStore = create<State>(() => ({
  files: [],
  activeId: null,
  waitingRecipe: null,
  metadataFiles: [],
  waitingMetadata: [],
  linkText: null,
  offer: null,
  dialog: null,
  isComparing: false,
  loading: null,
  exporting: null,
  message: null,
  rowOrder: ALL_ROWS,
  otherOrders: {},
  tab: "overview",
  gapsView: "fix-first",
  shownColumn: null,
  stepForms: {},
  ruleForms: {},
  timelines: {},
  shownSteps: {},
  previewSteps: undefined,
  exportPart: null,
  soughtRow: null,
}));

export const { getState, setState } = useStore;

export const fileById = (id: number | null, state = getState()): OpenFile | undefined =>
  state.files.find((file) => file.id === id);

export const activeFile = (state = getState()): OpenFile | undefined => fileById(state.activeId, state);

/** An open file's name, with its size if another has the same name. */
export function fileLabel(id: number, state = getState()): string {
  const { name = "", size = 0 } = fileById(id, state)?.source ?? {};
  const isShared = state.files.some((file) => file.id !== id && file.source.name === name);
  return isShared ? `${name} (${formatBytes(size)})` : name;
}

/** For the actions of the workbench, which is shown only while a file is open. */
export const activeSession = (): Session => activeFile()!.session;

export const showMessage = (message: Message | null): void => setState({ message });

export const changeRowOrder = (change: Partial<RowOrder>): void =>
  setState(({ rowOrder }) => ({ rowOrder: { ...rowOrder, ...change } }));

export const goToRow = (row: number): void => setState({ soughtRow: { row } });

/** Also brings back the tabs, if the rows or the drawer cover them. */
export function showTab(tab: string, view?: Partial<State>): void {
  setState({ tab, ...view });
  revealTabs();
}

export const showColumn = (place: number): void => showProfile(activeFile()!.result.description.columns[place]!.name);

/** Takes the column's first name, which a column that a step made has too. */
export const showProfile = (name: string): void => showTab("columns", { shownColumn: name });

export const showRules = (): void => showTab("rules");

export const showAllColumns = (): void => setState({ shownColumn: null });

export const setStepForm = (form: StepForm | undefined): void =>
  setState(({ stepForms, activeId }) => ({ stepForms: { ...stepForms, [activeId!]: form } }));

export const showSteps = (count: number | undefined): void =>
  setState(({ shownSteps, activeId }) => ({ shownSteps: { ...shownSteps, [activeId!]: count } }));

/** How many steps the grid shows, when that is fewer than the recipe has. */
export function shownStepCount(state = getState()): number | undefined {
  const count = state.shownSteps[state.activeId!];
  const { length } = activeFile(state)?.history.current.request.recipe.steps ?? [];
  return count !== undefined && count < length ? count : undefined;
}

export const openDialog = (dialog: State["dialog"]): void => setState({ dialog, exportPart: null });

export const closeDialog = (): void => openDialog(null);
