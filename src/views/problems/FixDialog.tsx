import { type ReactNode, useState } from "react";
import { withFixes } from "../../core/problems/fixes.ts";
import type { Problem } from "../../core/problems/problem.ts";
import { reviewedFix, type SpellingChoices, spellingGroups } from "../../core/problems/review.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import type { ProblemList } from "../../engine/queries/problem-list.ts";
import { useRecipe } from "../../state/hooks.ts";
import { applyFixes } from "../../state/problems.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { StepsPreview } from "../steps/StepsPreview.tsx";
import { Modal } from "../ui/Modal.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import { SpellingReview } from "./SpellingReview.tsx";

const MOST_REVIEWED = 200;

export interface Fixing {
  title: string;
  problems: Problem[];
  /** What the problems were found under, and in. */
  recipe: Recipe;
  columns: ProblemList["columns"];
}

interface Props extends Fixing {
  onApplied(): void;
  onClose(): void;
}

function Preview({ problems, recipe, columns, onApplied, onClose }: Props): ReactNode {
  const fixed = withFixes(recipe, problems, columns);
  const isCurrent = useRecipe((current) => current === recipe);
  const { steps = [] } = recipe;
  const added = fixed.steps?.filter((step) => !steps.includes(step)) ?? [];
  const position = fixed.steps?.indexOf(added[0]!);
  const gaps = problems.filter(({ fix }) => fix?.missing);
  return (
    <>
      {gaps.length > 0 && (
        <div>
          {gaps.map(({ column, cells, fix, message }) => (
            <p key={message}>
              {listed(fix!.missing!.map(quoted))} in <strong>{column}</strong> will count as missing:{" "}
              {plural(cells, "cell")}.
            </p>
          ))}
          <p className="muted hint">These gaps will lower the score, unless their column does not count.</p>
        </div>
      )}
      {added.length > 0 && (
        <StepsPreview
          added={added}
          before={steps.slice(0, position)}
          after={steps.slice(position)}
          hidesScore={gaps.length > 0}
        />
      )}
      <div className="actions">
        <span className="muted hint spacer">
          {added.length > 0 && `This adds ${plural(added.length, "step")} to the recipe. `}
          {fixed === recipe ? "Nothing is ticked." : "One undo takes it back."}
        </span>
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          className="button primary"
          disabled={fixed === recipe || !isCurrent}
          onClick={() => (applyFixes(recipe, fixed), onApplied(), onClose())}
        >
          Apply
        </button>
      </div>
    </>
  );
}

function Review({ problem, ...props }: Props & { problem: Problem }): ReactNode {
  const { kind, column, confidence } = problem;
  const { data: values } = useQuery("problemValues", { problem: { kind, column, confidence } });
  const [choices, setChoices] = useState<SpellingChoices>({ kept: new Map(), unticked: new Set() });
  if (!values) return <Waiting />;
  const all = spellingGroups(values);
  const groups = all.slice(0, MOST_REVIEWED);
  return (
    <>
      <SpellingReview groups={groups} choices={choices} onChange={setChoices} />
      {all.length > groups.length && (
        <p className="muted hint">{plural(all.length - groups.length, "more group")} will be listed after this fix.</p>
      )}
      <Preview {...props} problems={[{ ...problem, fix: reviewedFix(column!, groups, choices) }]} />
    </>
  );
}

/** Shows what fixes would do, and applies them as one edit. One column's misspellings are reviewed value by value. */
export function FixDialog(props: Props): ReactNode {
  const [first, ...others] = props.problems;
  return (
    <Modal title={props.title} width={680} onClose={props.onClose}>
      <div className="stack">
        {first!.kind === "spelling" && others.length === 0 ? (
          <Review {...props} problem={first!} />
        ) : (
          <Preview {...props} />
        )}
      </div>
    </Modal>
  );
}
