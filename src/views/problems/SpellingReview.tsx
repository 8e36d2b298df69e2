import type { ReactNode } from "react";
import type { SpellingChoices, SpellingGroup } from "../../core/problems/review.ts";
import { plural } from "../../core/wording.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import styles from "./problems.module.css";

interface Props {
  groups: readonly SpellingGroup[];
  choices: SpellingChoices;
  onChange(choices: SpellingChoices): void;
}

export function SpellingReview({ groups, choices: { kept, unticked }, onChange }: Props): ReactNode {
  const tick = (value: string, isTicked: boolean): void => {
    const next = new Set(unticked).add(value);
    if (isTicked) next.delete(value);
    onChange({ kept, unticked: next });
  };
  return (
    <div>
      <p className="muted">Each ticked spelling becomes the one to keep.</p>
      {groups.map(({ usual, variants }) => {
        const chosen = kept.get(usual) ?? usual;
        const spellings = [
          { value: usual, label: `${usual} (the usual spelling)` },
          ...variants.map(({ value, count }) => ({ value, label: `${value} (${plural(count, "cell")})` })),
        ];
        return (
          <div key={usual} role="group" aria-label={`Spellings of ${usual}`} className={styles.spellings}>
            <div>
              {spellings
                .filter(({ value }) => value !== chosen)
                .map(({ value, label }) => (
                  <Checkbox
                    key={value}
                    label={label}
                    checked={!unticked.has(value)}
                    onChange={(isTicked) => tick(value, isTicked)}
                  />
                ))}
            </div>
            <label className="inline">
              <span className="muted">Keep</span>
              <select
                className="field small spacer"
                value={chosen}
                onChange={({ target }) => onChange({ unticked, kept: new Map(kept).set(usual, target.value) })}
              >
                {spellings.map(({ value }) => (
                  <option key={value} value={value}>
                    {value}
                  </option>
                ))}
              </select>
            </label>
          </div>
        );
      })}
    </div>
  );
}
