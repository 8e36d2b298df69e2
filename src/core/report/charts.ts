import type { JudgedPeriod } from "../audit/types.ts";
import { formatCount, formatPercent } from "../wording.ts";
import type { TrendPoint } from "./assessment.ts";
import { html, type Markup } from "./markup.ts";
import { clipped, lowestOf, periodName } from "./wording.ts";

// Positions are shares of the width and pixels of the height, so that text keeps its size on a phone.
const [TOP, BASE] = [18, 110];
const [MOST_BARS, MOST_DOTS, MOST_FIGURES] = [200, 31, 6];
const AXIS_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5];

const short = (value: number): number => Math.round(100 * value) / 100;
const across = (share: number): string => `${short(100 * share)}%`;
const up = (share: number): number => short(BASE - share * (BASE - TOP));

export const bar = (share: number | null, kind = ""): Markup =>
  html`<span class="bar ${kind}" aria-hidden="true"
    >${share ? html`<span style="width:${across(share)}"></span>` : ""}</span
  >`;

const rule = (y: number): Markup => html`<line x1="0" x2="100%" y1="${y}" y2="${y}" />`;

const chart = (label: string, marks: Markup[], kind = ""): Markup =>
  html`<figure class="${kind}">
    <svg height="${BASE + 22}" role="img" aria-label="${label}">${rule(BASE)}${marks}</svg>
  </figure>`;

function column(at: number, of: number, share: number, kind = ""): Markup {
  const top = Math.min(BASE - 2, up(share));
  return html`<rect
    class="${kind}"
    x="${across((at + 0.08) / of)}"
    y="${top}"
    width="${across(0.84 / of)}"
    height="${short(BASE - top)}"
  />`;
}

const text = (x: number, y: number, anchor: string, content: string, kind = "", dx = 0): Markup =>
  html`<text class="${kind}" x="${across(x)}" dx="${dx}" y="${y}" text-anchor="${anchor}">${content}</text>`;

/** A line, since the axis starts near the lowest score. It breaks where there are no rows. */
export function trendChart(points: readonly TrendPoint[], label: string): Markup {
  const ranked = lowestOf(points);
  const [lowest, highest] = [ranked[0]!.score!, ranked.at(-1)!.score!];
  const topFor = (step: number): number => Math.max(2 * step, Math.ceil(highest / step - 1e-9) * step);
  const step = AXIS_STEPS.find((each) => topFor(each) - 2 * each <= lowest + 1e-9)!;
  const floor = Math.max(0, topFor(step) - 2 * step);
  const x = (at: number): number => at / (points.length - 1);
  const y = (score: number): number => up((score - floor) / (2 * step));
  const last = points.findLast(({ score }) => score !== null);
  const hasLabels = points.length <= MOST_FIGURES && points.every((point) => point.label.length <= 48 / points.length);

  const axis = [0, 1, 2].flatMap((at) => [
    rule(up(at / 2)),
    text(0, up(at / 2) + 4, "end", across(floor + at * step), "", -10),
  ]);
  const lines = points.flatMap(({ score }, at) => {
    const next = points[at + 1]?.score ?? null;
    if (score === null || next === null) return [];
    return html`<line
      class="series"
      x1="${across(x(at))}"
      y1="${y(score)}"
      x2="${across(x(at + 1))}"
      y2="${y(next)}"
    />`;
  });
  const dots = points.flatMap((point, at) => {
    if (point.score === null) return [];
    const isNoted = points.length <= MOST_FIGURES || point === last || (point === ranked[0] && x(at) < 0.8);
    const radius = isNoted || points.length <= MOST_DOTS ? 3 : 1.5;
    const dot = html`<circle cx="${across(x(at))}" cy="${y(point.score)}" r="${radius}" />`;
    // Beside the end of the line, and under its lowest point, so that the line does not cross them.
    const isEnd = at === points.length - 1;
    const isBelow = point === ranked[0] && y(point.score) < BASE - 12;
    const height = y(point.score) + (isEnd ? 4 : isBelow ? 17 : -8);
    const anchor = isEnd || at === 0 ? "start" : "middle";
    const figure = text(x(at), height, anchor, formatPercent(point.score), "value", isEnd ? 7 : 0);
    return isNoted ? [dot, figure] : dot;
  });
  const labels = hasLabels
    ? points.map((point, at) => text(x(at), BASE + 18, "middle", point.label))
    : [
        text(0, BASE + 18, "start", clipped(points[0]!.label, 24)),
        text(1, BASE + 18, "end", clipped(points.at(-1)!.label, 24)),
      ];
  return chart(label, [...axis, ...lines, ...dots, ...labels], "trend");
}

/** Where periods are too many for a bar each, a bar stands for several and shows the worst of them. */
export function periodChart(periods: readonly JudgedPeriod[]): Markup {
  const size = Math.ceil(periods.length / MOST_BARS);
  const shown = Array.from({ length: Math.ceil(periods.length / size) }, (_, at) => {
    const group = periods.slice(at * size, (at + 1) * size);
    return group.find(({ status }) => status === "fail") ?? group[0]!;
  });
  const largest = Math.max(1, ...shown.map(({ rows }) => rows));
  return chart("Rows in each period. A cross marks one that is not as expected.", [
    text(0, 10, "start", `up to ${formatCount(largest)} rows`),
    ...shown.flatMap(({ rows, status }, at) => {
      const share = (0.9 * rows) / largest;
      const mark = text((at + 0.5) / shown.length, up(share) - 4, "middle", "×", "fail");
      return [...(rows > 0 ? [column(at, shown.length, share, status)] : []), ...(status === "fail" ? [mark] : [])];
    }),
    text(0, BASE + 16, "start", periodName(periods[0]!.period)),
    text(1, BASE + 16, "end", periodName(periods.at(-1)!.period)),
  ]);
}
