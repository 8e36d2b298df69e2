import type { JudgedPeriod } from "../audit/types.ts";
import { BIN_COUNT, binStart } from "../score/statistics.ts";
import { formatCount } from "../wording.ts";
import { html, type Markup } from "./markup.ts";

const [WIDTH, TOP, BASE] = [800, 16, 130];
const MOST_BARS = 400;

const short = (value: number): number => Math.round(100 * value) / 100;

export const bar = (share: number | null, kind = ""): Markup =>
  html`<span class="bar ${kind}" aria-hidden="true"
    >${share ? html`<span style="width:${short(100 * share)}%"></span>` : ""}</span
  >`;

const chart = (label: string, marks: Markup[]): Markup =>
  html`<svg viewBox="0 0 ${WIDTH} ${BASE + 20}" role="img" aria-label="${label}">
    <line x1="0" x2="${WIDTH}" y1="${BASE}" y2="${BASE}" />
    ${marks}
  </svg>`;

function column(at: number, of: number, share: number, kind = ""): Markup {
  const [slot, height] = [WIDTH / of, Math.max(2, share * (BASE - TOP))];
  return html`<rect
    class="${kind}"
    x="${short((at + 0.08) * slot)}"
    y="${short(BASE - height)}"
    width="${short(0.84 * slot)}"
    height="${short(height)}"
  />`;
}

const text = (x: number, y: number, anchor: string, content: string): Markup =>
  html`<text x="${short(x)}" y="${short(y)}" text-anchor="${anchor}">${content}</text>`;

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** On a square-root scale, so that the other bars can be read when most rows score 1. */
export function histogramChart(histogram: readonly number[]): Markup {
  const [largest, slot] = [Math.max(...histogram), WIDTH / BIN_COUNT];
  const label = histogram.flatMap((count, bin) => (count > 0 ? [`from ${binStart(bin)}: ${formatCount(count)}`] : []));
  return chart(
    `Rows by score, ${label.join("; ")}`,
    histogram.flatMap((count, bin) => {
      const [middle, share] = [(bin + 0.5) * slot, Math.sqrt(count / largest)];
      const figure = count < 10_000 ? formatCount(count) : compact.format(count);
      return [
        ...(bin % 2 === 0 ? [text(middle, BASE + 15, "middle", binStart(bin).toFixed(1))] : []),
        ...(count > 0
          ? [column(bin, BIN_COUNT, share), text(middle, BASE - share * (BASE - TOP) - 5, "middle", figure)]
          : []),
      ];
    }),
  );
}

/** Where periods are too many for a bar each, a bar stands for several and shows the worst of them. */
export function periodChart(periods: readonly JudgedPeriod[]): Markup {
  const size = Math.ceil(periods.length / MOST_BARS);
  const shown = Array.from({ length: Math.ceil(periods.length / size) }, (_, at) => {
    const group = periods.slice(at * size, (at + 1) * size);
    return group.find(({ status }) => status === "fail") ?? group[0]!;
  });
  const largest = Math.max(1, ...shown.map(({ rows }) => rows));
  return chart("Rows in each period. Those that fail are marked, and are in the list of what to fix.", [
    text(0, 10, "start", `up to ${formatCount(largest)} rows`),
    ...shown.flatMap(({ rows, status }, at) => {
      const share = (0.9 * rows) / largest;
      const mark = html`<text
        class="fail"
        x="${short(((at + 0.5) * WIDTH) / shown.length)}"
        y="${short(BASE - share * (BASE - TOP) - 4)}"
        text-anchor="middle"
        >×</text
      >`;
      return [...(rows > 0 ? [column(at, shown.length, share, status)] : []), ...(status === "fail" ? [mark] : [])];
    }),
    text(0, BASE + 15, "start", periods[0]!.period),
    text(WIDTH, BASE + 15, "end", periods.at(-1)!.period),
  ]);
}
