import type { Warning } from "../../core/errors.ts";
import type { Explanation } from "../../core/groups/explanations.ts";
import type { Progress } from "../../core/job.ts";
import type { MetadataSources } from "../../core/metadata/sources.ts";
import type { Metadata } from "../../core/metadata/types.ts";
import type { Profiles } from "../../core/profile/profile.ts";
import type { Description, Request, ScoreDetails, Scores } from "../../engine/types.ts";
import type { History } from "../recipe/history.ts";

/**
 * - `loading`: the file is being read for the first time, and there is no result yet.
 * - `ready`: the result reflects every edit and every step.
 * - `computing`: the result is behind the recipe, and the engine is working on it.
 * - `failed`: the result is behind the recipe, and `failure` says why. The recipe can still be edited and saved.
 * - `closed`: the engine has ended, and nothing changes any more.
 */
export type Status = "loading" | "ready" | "computing" | "failed" | "closed";

/** The engine's latest figures. They are replaced whole, so that they never disagree on screen. */
export interface Result {
  request: Request;
  /** The number of edits that it reflects. */
  revision: number;
  description: Description;
  scores: Scores;
  /** Slow steps that have not run yet are left out of it. */
  isPartial: boolean;
}

export interface Failure {
  error: unknown;
  /** What failed. After `file`, which means that the worker died or the file changed, it must be opened again. */
  stage: "reading" | "steps" | "file";
}

/** What the background passes have found so far in the table of the result. */
export interface Analysis {
  profiles?: Profiles;
  /** False while the profiles cover only the first part of the file. */
  isProfiled: boolean;
  explanations?: Explanation[];
}

export interface Message {
  tone: "error" | "info";
  title?: string;
  text: string;
  actions?: { label: string; run(): void }[];
  /** It says what Undo would do, so the next edit ends it. */
  explainsUndo?: boolean;
}

export interface MetadataFile {
  file: File;
  read(dataName: string): Metadata;
}

export interface Pairing {
  metadataFile: MetadataFile;
  /** Neither the names nor the user chose it, so it gives way when the file of its name is opened. */
  isGuess: boolean;
}

export interface SourceFile {
  source: File;
  /** Where it was downloaded from. */
  address?: string | undefined;
  /** The combination of its `metadataSources`. */
  metadata: Metadata | undefined;
  metadataSources?: MetadataSources | undefined;
  /** The metadata file that describes it. */
  pairing?: Pairing | undefined;
  /** Warnings raised while downloading the file. */
  warnings: Warning[];
}

export interface SessionState extends SourceFile {
  status: Status;
  /** The column names as detected, before any override. Stored recipes are matched to files by these. */
  detectedNames: readonly string[];
  history: History;
  /** Counts the changes of the recipe. */
  edits: number;
  isDragging: boolean;
  result?: Result | undefined;
  /** They lag behind the result during a drag. */
  details?: { revision: number; values: ScoreDetails } | undefined;
  /** Set while the result waits for a pass over the file. */
  progress?: Progress | undefined;
  failure?: Failure | undefined;
  analysis?: Analysis | undefined;
  /** Set while a pass runs that the result does not wait for. */
  backgroundProgress?: Progress | undefined;
  /** A reference list is on its way from another open file, so the rules that use it are not counted yet. */
  isReadingLists?: boolean;
  /** The user has stopped those passes. */
  isStopped: boolean;
  /** Shown whenever this file is, until it is dismissed. */
  notice?: Message | undefined;
}

/** The names of the columns that the file has, without those that only the recipe expects. */
export const fileColumnNames = ({ columns }: Description): string[] =>
  columns.flatMap(({ name, vanished }) => (vanished ? [] : name));
