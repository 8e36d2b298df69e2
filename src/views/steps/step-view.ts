import type { ComponentType, ReactNode } from "react";
import type { Step } from "../../core/steps/registry.ts";
import type { ResultOf } from "../../engine/queries/index.ts";
import type { StepEffect } from "../../engine/types.ts";
import type { OpenFile, StepForm } from "../../state/store.ts";

export interface EditorProps<S extends Step> {
  form: StepForm<S>;
  onChange(change: Partial<StepForm<S>>): void;
  /** Changes some keys of the draft. An undefined one is taken out. */
  setKeys(keys: Partial<S>): void;
  /** The steps that run before this one. */
  before: Step[];
  /** The columns as those steps leave them. */
  names: readonly string[];
}

/** How the Steps tab shows and edits one kind of step. */
export interface StepView<S extends Step> {
  /** In the menu, and above the editor. */
  label: string;
  /** A better draft to start from than that of `FIRST_STEPS`. */
  create?(file: OpenFile): S;
  /** The step as a sentence. */
  Title: ComponentType<{ step: S }>;
  /** A phrase such as "drops 3 rows". */
  describeEffect(effect: StepEffect, step: S): string;
  editor: {
    Form: ComponentType<EditorProps<S>>;
    /** What the step does, shown until there is a preview. */
    help?: string;
    /** What the user has yet to do before the draft is a valid step. */
    unfinished?(draft: S): string | false;
    /** The steps that Apply adds, where that is not just the draft. None while the form is incomplete. */
    stepsOf?(form: StepForm<S>): S[];
    /** Shown right under the sentence that says what the steps would do. */
    Doubts?: ComponentType<{ effects: readonly StepEffect[] }>;
    /** Shown under the changes. */
    Outcome?: ComponentType<{ step: S; preview: ResultOf<"previewStep"> }>;
    /** Shown under that, even while the form is incomplete. */
    Advice?: ComponentType<EditorProps<S>>;
    /** Stands in for the preview of a step that cannot run. Its children are the error. */
    Remedy?: ComponentType<EditorProps<S> & { children: ReactNode }>;
  };
}
