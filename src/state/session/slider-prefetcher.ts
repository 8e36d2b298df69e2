import type { Request, Scores } from "../../engine/types.ts";

/** How many stops on either side of the thumb are fetched ahead. */
const REACH = 24;
/** Browsers move a slider by a tenth of its track for Page Up and Page Down. */
const PAGES = 10;

/** The places where a slider can stand, and the request for each one. */
export interface Stops {
  /** The name of the slider's edits. */
  gesture: string;
  step: number;
  max: number;
  requestAt(value: number): Request;
}

/**
 * Fetches the scores of the stops around a slider's thumb before the mouse or a key moves it there. A reply from the
 * worker can be painted only in the frame after its move, and one that is here already in the same frame.
 */
export class SliderPrefetcher {
  readonly stops: Stops;
  private readonly ask: (request: Request) => Promise<Scores | undefined>;
  private readonly atOnce: number;
  private readonly known = new Map<number, { request: Request; scores: Scores }>();
  private thumb: number | undefined;
  private direction = 1;
  private isAsking = false;
  private isOver = false;

  /** When `ask` gives nothing, it is not called again. */
  constructor(stops: Stops, ask: SliderPrefetcher["ask"], atOnce: number) {
    this.stops = stops;
    this.ask = ask;
    this.atOnce = atOnce;
  }

  moveTo(value: number): void {
    const stop = Math.round(value / this.stops.step);
    this.direction = Math.sign(stop - (this.thumb ?? stop)) || this.direction;
    this.thumb = stop;
  }

  /** The scores of the stop under the thumb, if they are known and were fetched for this very request. */
  scoresFor(request: Request): Scores | undefined {
    const known = this.known.get(this.thumb ?? -1);
    return known && JSON.stringify(known.request) === JSON.stringify(request) ? known.scores : undefined;
  }

  async prefetch(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    for (let next; !this.isOver && (next = this.nextStops()).length > 0;)
      await Promise.all(next.map((stop) => this.learn(stop)));
    this.isAsking = false;
  }

  end(): void {
    this.isOver = true;
  }

  /** The nearest unknown ones, those in the thumb's way first, and then those that a key jumps to. */
  private nextStops(): number[] {
    const { thumb, direction, stops } = this;
    if (thumb === undefined) return [];
    const last = Math.round(stops.max / stops.step);
    const page = Math.round(last / PAGES);
    const near = [direction, -direction].flatMap((way) =>
      Array.from({ length: REACH }, (_, at) => thumb + way * (at + 1)),
    );
    return [...new Set([...near, thumb + page, thumb - page, 0, last])]
      .filter((stop) => stop >= 0 && stop !== thumb && this.valueAt(stop) <= stops.max && !this.known.has(stop))
      .slice(0, this.atOnce);
  }

  /** As a range input gives it: 0.07, where 7 × 0.01 is a little more. */
  private valueAt(stop: number): number {
    return Number((stop * this.stops.step).toPrecision(12));
  }

  private async learn(stop: number): Promise<void> {
    const request = this.stops.requestAt(this.valueAt(stop));
    const scores = await this.ask(request);
    if (scores) this.known.set(stop, { request, scores });
    else this.end();
  }
}
