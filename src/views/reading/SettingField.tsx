import { RotateCcw } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { fileKey, withFileRead } from "../../core/combine/edit-recipe.ts";
import type { ReadInfo } from "../../core/read-settings.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { useRecipe } from "../../state/hooks.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import type { Setting, SettingValue } from "./settings.ts";
import styles from "./reading.module.css";

const OTHER = "other";
const MOST_HEADER_ROWS = 100;

interface OtherProps {
  setting: Setting;
  onDone(text: string): void;
}

/** Applies on Enter or when it is left, since half an encoding's name is an error. */
function OtherField({ setting: { key, label, other }, onDone }: OtherProps): ReactNode {
  return (
    <input
      ref={(input) => input?.focus()}
      type="text"
      className="field"
      aria-label={`Other ${label.toLowerCase()}`}
      placeholder={`Such as ${other}`}
      maxLength={key === "quote" ? 1 : undefined}
      onBlur={({ target }) => onDone(key !== "quote" || /^[!-~]$/.test(target.value) ? target.value : "")}
      onKeyDown={({ key: pressed, currentTarget }) => pressed === "Enter" && currentTarget.blur()}
    />
  );
}

interface Props {
  setting: Setting;
  read: ReadInfo;
  /** The one file of a combined table that it is for. */
  file: string | undefined;
}

/** Shows the value in force, and whether it was detected or set. */
export function SettingField({ setting, read, file }: Props): ReactNode {
  const { key, label, other } = setting;
  const id = useId();
  const own = useRecipe(
    (recipe) => (file === undefined ? recipe.read : recipe.read?.files?.[fileKey(recipe, file)])?.[key],
  );
  const [isTyping, setTyping] = useState(false);
  const value = own ?? read[key] ?? "";
  const set = (next: SettingValue | undefined): void => {
    editRecipe(
      (recipe) =>
        file === undefined ? withRead(recipe, { [key]: next }) : withFileRead(recipe, file, { [key]: next }),
      typeof next === "number" ? `${key} ${file}` : undefined,
    );
  };
  const choices = setting.choices?.(read);
  if (choices && !choices.some(([choice]) => choice === value)) choices.push([value, String(value)]);

  return (
    <div className={classes(styles.setting, own !== undefined && styles.overridden)}>
      <div className={styles.settingName}>
        <label htmlFor={id} className="clipped spacer">
          {label}
        </label>
        {own !== undefined && (
          <IconButton icon={RotateCcw} label={`Detect again: ${label}`} small onClick={() => set(undefined)} />
        )}
      </div>
      {!choices ? (
        <NumberField
          id={id}
          label={label}
          value={Number(value)}
          max={key === "headerRows" ? MOST_HEADER_ROWS : undefined}
          whole
          onChange={set}
        />
      ) : isTyping ? (
        <OtherField
          setting={setting}
          onDone={(text) => {
            setTyping(false);
            if (text !== "") set(text);
          }}
        />
      ) : (
        <select
          id={id}
          className="field"
          value={choices.findIndex(([choice]) => choice === value)}
          onChange={({ target }) => (target.value === OTHER ? setTyping(true) : set(choices[Number(target.value)]![0]))}
        >
          {choices.map(([choice, text], at) => (
            <option key={String(choice)} value={at}>
              {text}
            </option>
          ))}
          {other && <option value={OTHER}>other…</option>}
        </select>
      )}
    </div>
  );
}
