import { memo, type ReactNode } from "react";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { useFile } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { compactCount } from "../ui/log-scale.ts";
import { useDistinctSign } from "./use-distinct-sign.ts";
import styles from "./profile.module.css";

const HEIGHT = 16;
const FEWEST_SLOTS = 8;

/** A column's histogram or commonest values, small enough for the grid's header. */
export function ProfileBars({
  profile,
  sign = profile?.isEstimated ? "≈" : "",
  barsOnly,
}: {
  profile: ColumnProfile | undefined;
  sign?: string;
  barsOnly?: boolean | undefined;
}): ReactNode {
  if (!profile) return <span className={styles.miniProfile} />;
  const { range, top, distinct, count } = profile;
  const counts = (range && range.histogram.length > 1 ? range.histogram : top).map((bar) => bar.count);
  const most = Math.max(...counts);
  const isUnique = !range && count > 1 && most === 1;
  return (
    <span className={classes(styles.miniProfile, "muted")} aria-hidden>
      {count > 0 && !isUnique && (
        <svg viewBox={`0 0 ${Math.max(FEWEST_SLOTS, counts.length)} ${HEIGHT}`} preserveAspectRatio="none">
          <path
            d={counts
              .map((each, at) =>
                each > 0 ? `M${at} ${HEIGHT}v${-Math.max(1, (HEIGHT * each) / most)}h0.82V${HEIGHT}z` : "",
              )
              .join("")}
          />
        </svg>
      )}
      {barsOnly && isUnique && <span>all different</span>}
      {!range && !barsOnly && (
        <span className="clipped">
          {count === 0 ? "no values" : `${sign}${compactCount(distinct)}${isUnique ? " distinct" : ""}`}
        </span>
      )}
    </span>
  );
}

/** Those of a column as the file has it. */
export const MiniProfile = memo(function MiniProfile({
  place,
  barsOnly,
}: {
  place: number;
  barsOnly?: boolean;
}): ReactNode {
  const profile = useFile(({ analysis }) => analysis?.profiles?.get(place));
  return <ProfileBars profile={profile} sign={useDistinctSign(place)} barsOnly={barsOnly} />;
});
