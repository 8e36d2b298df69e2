import type { ComponentType } from "react";
import type { Step } from "../../core/steps/registry.ts";
import type { ResultOf } from "../../engine/queries/index.ts";
import type { StepEffect } from "../../engine/types.ts";
import type { OpenFile, StepForm } from "../../state/store.ts";

export interface TitleProps<S extends Step> {
  step: S;
  /** Counted from 0. */
  position: number;
}

export interface EditorProps<S extends Step> {
  form: StepForm<S>;
  onChange(change: Partial<StepForm<S>>): void;
  /** The steps that run before this one. */
  before: Step[];
}

/** How the Steps tab shows and edits one kind of step. */
export interface StepView<S extends Step> {
  /** On the button that adds one. */
  label: string;
  /** The step that a click on that button starts from. */
  create(file: OpenFile): S;
  Title: ComponentType<TitleProps<S>>;
  /** A phrase such as "drops 3 rows". */
  describeEffect(effect: StepEffect, step: S): string;
  /** Without an editor, a step is added at once, and edited in its title. */
  editor?: {
    Form: ComponentType<EditorProps<S>>;
    /** The steps that Apply adds, of which the first is previewed. None while the form is incomplete. */
    stepsOf(form: StepForm<S>): S[];
    /** Shown under the sentence that says what the step would do. */
    Outcome?: ComponentType<{ step: S; preview: ResultOf<"previewStep"> }>;
    /** Shown under that, even while the form is incomplete. */
    Advice?: ComponentType<EditorProps<S>>;
  };
}
