import { sumBy } from "../core/collections.ts";
import { shareOf } from "../core/gaps/completeness.ts";
import { rankPatterns } from "../core/score/ranking.ts";
import { scoreFigures, type ScoreReport } from "../core/score/report.ts";
import { scaledWeights, TOLERANCE } from "../core/score/row-scores.ts";
import { distribution, spread } from "../core/score/statistics.ts";
import { ABSENT, INVALID, NOT_APPLICABLE } from "../core/summary/cells.ts";
import { isGap, letterOf, scriptOf, type SparkRequest } from "./cells.ts";
import { countedColumns } from "./count-job.ts";
import { linesOf, numbersOf, type SparkJob } from "./job.ts";
import { ruledCells } from "./rules/judge.ts";
import { countOf, isUnusable, scoreFrom, scoreParts } from "./score.ts";
import { comment, double, listOf, view } from "./sql.ts";

/** Scores leave Spark in this many levels, each with its mean. So the mean and the histogram are exact. */
const LEVELS = 100_000;
const PARTS = { present: "present_weight", applicable: "applicable_weight", requiredGaps: "required_gaps" };

/** Scores in Spark, for data whose patterns are too many to bring back. */
export async function aggregateJob(request: SparkRequest, leaveOut: readonly string[]): Promise<SparkJob<ScoreReport>> {
  const cells = await ruledCells(request);
  const places = countedColumns(cells, leaveOut);
  const columns = places.map((column) => cells.columns[column]!);
  const weighting = {
    weights: Float64Array.from(places, (column) => cells.weighting.weights[column]!),
    required: Uint8Array.from(places, (column) => cells.weighting.required[column]!),
  };
  const states = columns.map(letterOf);
  const parts = scoreParts(states, weighting);
  const scaled = scaledWeights(weighting.weights);
  const score = scoreFrom(PARTS);
  const figures = states.map((state, at) => {
    const mended = scoreFrom({
      ...PARTS,
      present: `${PARTS.present} + ${double(scaled[at]!)}`,
      requiredGaps: `${PARTS.requiredGaps} - ${weighting.required[at]}`,
    });
    return `count_if(${isGap(state)}), count_if(${state} = '${ABSENT}'), count_if(${state} = '${NOT_APPLICABLE}'), count_if(${state} = '${INVALID}'), sum(if(${isUnusable(state)}, ${mended} - score, 0D))`;
  });
  const partColumns = (["present", "applicable", "requiredGaps"] as const).map(
    (part) => `${parts[part]} AS ${PARTS[part]}`,
  );
  const statements = [
    view("scored", `SELECT *, ${score} AS score FROM (SELECT *,\n${listOf(partColumns)}\nFROM ${cells.from})`),
    `${comment("The rows at each level of score.")}\nSELECT 'level', count(*), avg(score), min(score) FROM scored GROUP BY floor((score + ${double(TOLERANCE)}) * ${LEVELS})`,
    `${comment("Complete rows, and then for each column: missing, absent, not applicable, invalid, and score to gain.")}
SELECT 'columns', count_if(${countOf(states.map(isGap))} = 0),\n${listOf(figures)}\nFROM scored`,
  ];
  return {
    sql: scriptOf([...cells.statements, ...statements]),
    read(output) {
      const levels = linesOf(output, "level").map((fields) => fields.map(Number));
      const [counts, scores] = [0, 1].map((at) => Float64Array.from(levels, (level) => level[at]!)) as [
        Float64Array,
        Float64Array,
      ];
      const found = distribution(scores, counts);
      const { rows } = found;
      const [completeRows, ...numbers] = numbersOf(output, "columns");
      const reported = columns.map(({ name, markers }, at) => {
        const [missing, absent, notApplicable, invalid, rise] = numbers.slice(5 * at, 5 * at + 5) as [
          number,
          number,
          number,
          number,
          number,
        ];
        const [weight, required] = [weighting.weights[at]!, weighting.required[at] === 1];
        const completeness = shareOf(rows - notApplicable - missing, rows - notApplicable);
        return {
          name,
          weight,
          required,
          markers,
          missing,
          absent,
          notApplicable,
          invalid,
          completeness,
          gain: shareOf(rise, rows),
        };
      });

      const applicable = sumBy(reported, ({ notApplicable }) => rows - notApplicable);
      const min = rows > 0 ? levels.reduce((least, level) => Math.min(least, level[2]!), 1) : null;
      return {
        rows,
        read: request.source.read,
        context: cells.contextName,
        completeCells: shareOf(applicable - sumBy(reported, ({ missing }) => missing), applicable),
        completeRows: shareOf(completeRows!, rows),
        score: scoreFigures(found, { ...spread(scores, counts, rankPatterns(scores)), min }),
        columns: reported,
      };
    },
  };
}
