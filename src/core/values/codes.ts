// A code is digits that name something rather than count it, such as a zip code. Reading it as a number would damage it.

/** A zero that a number would lose, as in 05001 or 007.1. */
const LEADING_ZERO = /^[-+]?(?:0+[1-9]|00+[.,]\d*[1-9])/;
const TELEPHONE = /^\+(?: ?\d){7,}$/;
/** A lot number such as 12E3, unless the column also holds what only a quantity can be. */
const BARE_EXPONENT = /^\d+e\d+$/i;
const QUANTITY = /\d[.,]\d|\de[-+]\d/i;

/** For bare digits that start with a needless zero. A few zeros alone, such as 00 or 00.00, may also be an amount. */
export function leadingZeroShape(text: string): "code" | "zeros" | undefined {
  if (!/^0\d+(\.\d+)?$/.test(text)) return undefined;
  return LEADING_ZERO.test(text) || /^0{5,}$/.test(text) ? "code" : "zeros";
}

/**
 * Tells a column of codes that happen to read as numbers from a column of quantities, before an export rewrites it. It is
 * more cautious than a column's type, which changes no cell: +1234567 may be a gain, and so it is still added up.
 */
export class CodeDetector {
  private hasCode = false;
  private hasBareExponent = false;
  private hasQuantity = false;

  add(text: string): void {
    this.hasCode ||= LEADING_ZERO.test(text) || TELEPHONE.test(text);
    this.hasBareExponent ||= BARE_EXPONENT.test(text);
    this.hasQuantity ||= QUANTITY.test(text);
  }

  get holdsCodes(): boolean {
    return this.hasCode || (this.hasBareExponent && !this.hasQuantity);
  }
}
