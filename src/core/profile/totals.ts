import { DAY_MS } from "../values/time-units.ts";

/** The exact figures of a column's values, in constant memory. */
export class Totals {
  count = 0;
  nans = 0;
  min = Infinity;
  max = -Infinity;
  /** The least and the greatest of the finite values. */
  lowest = Infinity;
  highest = -Infinity;
  hasTime = false;
  hasFraction = false;
  private rounded = 0;
  private lost = 0;

  get sum(): number {
    return Number.isFinite(this.rounded) ? this.rounded + this.lost : this.rounded;
  }

  add(value: number, times: number): void {
    this.count += times;
    // Neumaier's sum: what each addition rounds away is added up apart.
    const term = value * times;
    const sum = this.rounded + term;
    this.lost += Math.abs(this.rounded) >= Math.abs(term) ? this.rounded - sum + term : term - sum + this.rounded;
    this.rounded = sum;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    if (Number.isNaN(value)) this.nans += times;
    if (!Number.isFinite(value)) return;
    if (value < this.lowest) this.lowest = value;
    if (value > this.highest) this.highest = value;
    this.hasFraction ||= !Number.isInteger(value);
    this.hasTime ||= value % DAY_MS !== 0;
  }

  copy(): Totals {
    return Object.assign(new Totals(), this);
  }
}
