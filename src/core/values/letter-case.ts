/** A letter after an apostrophe starts no word, or "women's" would become "Women'S". */
export const WORD_START = /(?<![\p{L}\p{M}\p{N}]|\p{L}['’])\p{L}/gu;

export const LETTER_CASES = {
  lower: (text: string): string => text.toLowerCase(),
  upper: (text: string): string => text.toUpperCase(),
  title: (text: string): string => text.toLowerCase().replace(WORD_START, (letter) => letter.toUpperCase()),
};
