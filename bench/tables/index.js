import { numbers, retail, survey, text, wide } from "./shapes.js";

export const TABLES = {
  "retail-100k": { shape: retail, rows: 100_000 },
  retail: { shape: retail, rows: 1_000_000 },
  text: { shape: text, rows: 400_000 },
  wide: { shape: wide, rows: 100_000 },
  numbers: { shape: numbers, rows: 1_000_000 },
  survey: { shape: survey, rows: 10_000 },
  "retail-10m": { shape: retail, rows: 10_000_000 },
};
