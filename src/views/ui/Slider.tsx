import type { ComponentProps, CSSProperties, ReactNode } from "react";
import { endKeyboardGesture } from "../../state/recipe/edits.ts";
import { beginSlide, prepareKeys, type SliderEdit, slideTo, type Track } from "../../state/recipe/sliders.ts";
import { afterPaint } from "./after-paint.ts";
import styles from "./slider.module.css";

interface Props extends Omit<ComponentProps<"input">, "onChange" | "value" | "max" | "step"> {
  label: string;
  value: number;
  max?: number;
  step?: number;
  edit: SliderEdit;
}

const MOVING_KEY = /^(Arrow|Page|Home$|End$)/;

/** The key press that is going on. Aborting `listening` keeps it from being released by itself. */
let press: { listening: AbortController; release(): void } | undefined;

function dragUntilReleased(track: Track): void {
  press?.release();
  const endSlide = beginSlide(track, "mouse");
  const listening = new AbortController();
  const release = (): void => {
    listening.abort();
    endSlide();
  };
  for (const type of ["pointerup", "pointercancel"])
    window.addEventListener(type, release, { signal: listening.signal });
}

function pressUntilReleased(track: Track): void {
  // A repeat, or a quick second press, continues the slide.
  press?.listening.abort();
  const endSlide = beginSlide(track, "key");
  const listening = new AbortController();
  const { signal } = listening;
  const release = (): void => {
    if (signal.aborted) return;
    listening.abort();
    press = undefined;
    endSlide();
  };
  press = { listening, release };
  // A quick tap is over before its frame, which the work that has waited must not hold up.
  window.addEventListener("keyup", () => afterPaint(release), { signal });
  window.addEventListener("pagehide", release, { signal });
}

/** A slider that edits the recipe. One drag is one undo. */
export function Slider({ label, value, max = 1, step = 0.01, edit, onFocus, onBlur, ...rest }: Props): ReactNode {
  const track = { edit, step, max, value };
  return (
    <input
      type="range"
      className={styles.slider}
      aria-label={label}
      min={0}
      max={max}
      step={step}
      value={value}
      style={{ "--share": `${(100 * value) / max}%` } as CSSProperties}
      onChange={(event) => slideTo(edit, event.target.valueAsNumber)}
      onPointerDown={() => dragUntilReleased(track)}
      onKeyDown={({ key }) => MOVING_KEY.test(key) && pressUntilReleased(track)}
      onFocus={(event) => {
        prepareKeys(track);
        onFocus?.(event);
      }}
      onBlur={(event) => {
        press?.release();
        endKeyboardGesture();
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}
