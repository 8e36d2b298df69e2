import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { GapMatrix } from "../../core/structure/matrix.ts";
import { formatCount, formatPercent } from "../../core/wording.ts";
import { focusOn } from "../../state/focus.ts";
import { useColumnNames } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { cursorAfterKey, within } from "../rows/keys.ts";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

const LINE_PX = 20;
/** The colour of `--missing`. Its opacity carries the share, so one drawing serves both themes. */
const MISSING_RGB = [238, 125, 30];
/** A single gap in a stretch of thousands of rows must still show. */
const FAINTEST = 0.08;

interface Spot {
  line: number;
  bin: number;
}

function draw(canvas: HTMLCanvasElement, { columns, edges, shares }: GapMatrix): void {
  const image = new ImageData(edges.length - 1, columns.length);
  shares.forEach(
    (share, at) =>
      share > 0 && image.data.set([...MISSING_RGB, 255 * (FAINTEST + (1 - FAINTEST) * Math.sqrt(share))], 4 * at),
  );
  canvas.getContext("2d")!.putImageData(image, 0, 0);
}

function Picture({ matrix }: { matrix: GapMatrix }): ReactNode {
  const names = useColumnNames();
  const { columns, edges, shares } = matrix;
  const bins = edges.length - 1;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [lastSpot, setSpot] = useState<Spot>();
  // A new matrix may be smaller than the one that was pointed at.
  const spot = lastSpot && lastSpot.line < columns.length && lastSpot.bin < bins ? lastSpot : undefined;
  useEffect(() => draw(canvas.current!, matrix), [matrix]);

  const stretch = (bin: number): string =>
    edges[bin + 1]! - edges[bin]! === 1
      ? `Row ${formatCount(edges[bin + 1]!)}`
      : `Rows ${formatCount(edges[bin]! + 1)} to ${formatCount(edges[bin + 1]!)}`;
  const show = ({ bin }: Spot): void => focusOn({ rows: { start: edges[bin]!, end: edges[bin + 1]! } }, stretch(bin));
  const spotOf = ({ clientX, clientY, currentTarget }: MouseEvent): Spot => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return {
      line: within(Math.floor((clientY - top) / LINE_PX), columns.length),
      bin: within(Math.floor((bins * (clientX - left)) / width), bins),
    };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = cursorAfterKey({ position: spot?.line ?? 0, column: spot?.bin ?? 0 }, event, {
      rows: columns.length,
      columns: bins,
      pageRows: 10,
    });
    if (next) setSpot({ line: next.position, bin: next.column });
    else if (event.key === "Enter" && spot) show(spot);
    else return;
    event.preventDefault();
  };

  return (
    <div className={classes("pane", styles.matrixPane)}>
      <p className="hint digits clipped" aria-live="polite">
        {spot ? (
          `${stretch(spot.bin)}: ${formatPercent(shares[spot.line * bins + spot.bin]!)} of ${names[columns[spot.line]!]} missing`
        ) : (
          <span className="muted">
            The whole file from left to right; a stronger colour means more gaps. Click to see the rows.
            {columns.length < names.length &&
              ` Shown: the ${columns.length} of ${formatCount(names.length)} columns with the most gaps.`}
          </span>
        )}
      </p>
      <div className={styles.matrixLines}>
        <ul>
          {columns.map((column) => (
            <li key={column}>
              <Name text={names[column]!} />
            </li>
          ))}
        </ul>
        <div
          className={styles.matrixPlot}
          role="application"
          tabIndex={0}
          aria-label="Gaps in row order. Arrow keys move, and Enter shows the rows."
          onMouseMove={(event) => setSpot(spotOf(event))}
          onMouseLeave={() => setSpot(undefined)}
          onClick={(event) => show(spotOf(event))}
          onKeyDown={onKeyDown}
        >
          <canvas ref={canvas} width={bins} height={columns.length} style={{ height: columns.length * LINE_PX }} />
          {spot && (
            <span
              className={styles.matrixSpot}
              style={{ left: `${(100 * spot.bin) / bins}%`, width: `${100 / bins}%`, top: spot.line * LINE_PX }}
            />
          )}
        </div>
      </div>
      <p className={classes(styles.matrixAxis, "muted hint digits")}>
        <span>Row 1</span> <span>{formatCount(edges[bins >> 1]!)}</span> <span>{formatCount(edges.at(-1)!)}</span>
      </p>
    </div>
  );
}

export function Matrix(): ReactNode {
  const matrix = useQuery("matrix", {}).data;
  if (!matrix) return <Waiting />;
  return matrix.columns.length > 0 ? (
    <Picture matrix={matrix} />
  ) : (
    <p className="pane-note">The file's own columns have no gaps.</p>
  );
}
