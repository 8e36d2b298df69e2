import type { TableOverrides } from "./read-settings.ts";

/** A change of read settings that would get past a problem. The page offers it as a button. */
export interface Remedy {
  label: string;
  read: TableOverrides;
}

/** Where a warning applies. Lines count from 1 in the file as saved, rows from 1 among the records. */
export interface Place {
  line?: number;
  row?: number;
}

export interface Warning {
  code: string;
  message: string;
  /** In a table of several files, the one concerned. Lines and rows then count in that file. */
  file?: string;
  /** The first line concerned. */
  line?: number;
  count?: number;
  /** The first few places concerned. */
  places?: Place[];
  remedy?: Remedy;
}

/** A fault of the input rather than of the program. Its message is written for the user. */
export class LacunaError extends Error {
  override name = "LacunaError";
  readonly code: string;
  readonly remedy: Remedy | undefined;
  /** In a table of several files, the one at fault. */
  file?: string | undefined;

  constructor(code: string, message: string, remedy?: Remedy) {
    super(message);
    this.code = code;
    this.remedy = remedy;
  }
}

export const cancelled = (): LacunaError => new LacunaError("cancelled", "Cancelled.");

export const isCancelled = (error: unknown): boolean => error instanceof LacunaError && error.code === "cancelled";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
