import type { Request, Scores } from "../engine/types.ts";

/** How many stops on either side of the thumb are worked out ahead. */
const REACH = 24;

/** The places where a slider can stand, and the question that each one asks. */
export interface Stops {
  step: number;
  max: number;
  questionAt(value: number): Request;
}

/**
 * Works out the stops around a dragged slider before it gets there. A reply from the worker can be painted only in the
 * frame after its move, and one that is here already in the same frame.
 */
export class Foresight {
  private readonly stops: Stops;
  private readonly ask: (question: Request) => Promise<Scores | undefined>;
  private readonly atOnce: number;
  private readonly known = new Map<number, { question: Request; summary: Scores }>();
  private thumb: number | undefined;
  private direction = 1;
  private isAsking = false;
  private isOver = false;

  /** When `ask` gives nothing, it is not called again. */
  constructor(stops: Stops, ask: Foresight["ask"], atOnce: number) {
    this.stops = stops;
    this.ask = ask;
    this.atOnce = atOnce;
  }

  moveTo(value: number): void {
    const stop = Math.round(value / this.stops.step);
    this.direction = Math.sign(stop - (this.thumb ?? stop)) || this.direction;
    this.thumb = stop;
  }

  /** Of the stop under the thumb, if it is known and asks just this. */
  summaryFor(question: Request): Scores | undefined {
    const known = this.known.get(this.thumb ?? -1);
    return known && JSON.stringify(known.question) === JSON.stringify(question) ? known.summary : undefined;
  }

  async lookAhead(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    for (let next; !this.isOver && (next = this.nextStops()).length > 0;)
      await Promise.all(next.map((stop) => this.learn(stop)));
    this.isAsking = false;
  }

  end(): void {
    this.isOver = true;
  }

  /** The nearest unknown ones, those in the thumb's way first. */
  private nextStops(): number[] {
    const { thumb, direction, stops } = this;
    if (thumb === undefined) return [];
    return [direction, -direction]
      .flatMap((way) => Array.from({ length: REACH }, (_, at) => thumb + way * (at + 1)))
      .filter((stop) => stop >= 0 && this.valueAt(stop) <= stops.max && !this.known.has(stop))
      .slice(0, this.atOnce);
  }

  /** As a range input gives it: 0.07, where 7 × 0.01 is a little more. */
  private valueAt(stop: number): number {
    return Number((stop * this.stops.step).toPrecision(12));
  }

  private async learn(stop: number): Promise<void> {
    const question = this.stops.questionAt(this.valueAt(stop));
    const summary = await this.ask(question);
    if (summary) this.known.set(stop, { question, summary });
    else this.end();
  }
}
