// Each shape gives a header and a function that makes one row, with null for a missing cell.

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const FIRST_SALE_SECONDS = Date.UTC(2019, 7, 11) / 1000;
const SALES_DAYS = 90;
const SECONDS_PER_DAY = 86_400;

const timestamp = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ");

/** 8 short columns, about 10% of rows incomplete, few missing patterns. */
export function retail(random, rows) {
  const code = (length) => {
    let letters = "";
    while (letters.length < length) letters += random.pick(ALPHABET);
    return letters;
  };
  const codes = (count, length) => Array.from({ length: count }, () => code(length));
  const [customers, stores, products] = [codes(50_000, 10), codes(40, 6), codes(2_000, 8)];
  const zips = ["98901", "91483", "98122", "02134", "07030"];
  return {
    header: ["transaction_id", "customer_id", "store_id", "zip_code", "timestamp", "product_id", "quantity", "amount"],
    row(index) {
      const store = random.below(stores.length);
      const quantity = 1 + random.below(5);
      const cells = [
        code(12),
        random.pick(customers),
        stores[store],
        zips[store % zips.length],
        timestamp(FIRST_SALE_SECONDS + Math.floor((index / rows) * SALES_DAYS * SECONDS_PER_DAY)),
        random.pick(products),
        String(quantity),
        `USD ${(quantity * (10 + random.next() * 90)).toFixed(2)}`,
      ];
      if (random.next() < 0.1) {
        for (let gaps = 1 + random.below(3); gaps > 0; gaps--) cells[random.below(cells.length)] = null;
      }
      return cells;
    },
  };
}

/** 12 columns with quotes, line breaks and non-ASCII text inside cells. */
export function text(random) {
  const words = [
    "contrato",
    "Bogotá",
    "señal",
    "東京",
    "naïve",
    "service,",
    'the "best"',
    "obra\npública",
    "Müller",
    "supply",
  ];
  const phrase = (mostWords) => Array.from({ length: 1 + random.below(mostWords) }, () => random.pick(words)).join(" ");
  const header = Array.from({ length: 12 }, (_, column) => `field_${column + 1}`);
  return {
    header,
    row: (index) =>
      header.map((_, column) => {
        if (column === 0) return String(index + 1);
        if (random.next() < 0.08) return null;
        return column % 3 === 0 ? (random.next() * 1e5).toFixed(2) : phrase(column % 3 === 1 ? 2 : 8);
      }),
  };
}

/** 200 columns missing independently, so that nearly every row has its own pattern. */
export function wide(random) {
  const rates = Array.from({ length: 200 }, () => random.next() * 0.4);
  return {
    header: rates.map((_, column) => `q${column + 1}`),
    row: () => rates.map((rate) => (random.next() < rate ? null : String(random.below(1000)))),
  };
}

/** 10 related number columns. A tenth of the last is missing. */
export function numbers(random) {
  const header = Array.from({ length: 10 }, (_, column) => `x${column + 1}`);
  return {
    header,
    row() {
      const [first, second] = [random.next(), random.next()];
      const cells = header.map((_, column) => (100 * first + 10 * column * second + 20 * random.next()).toFixed(2));
      return random.next() < 0.1 ? cells.with(-1, null) : cells;
    },
  };
}

/** 20 numbers and 10 categories that follow from three hidden factors. Each column lacks a twentieth of its cells. */
export function survey(random) {
  const columns = Array.from({ length: 30 }, (_, column) => ({
    name: `${column % 3 === 2 ? "kind" : "x"}${column + 1}`,
    levels: column % 3 === 2 ? 3 + random.below(8) : 0,
    loadings: [random.next(), random.next(), random.next()].map((loading) => 2 * loading - 1),
  }));
  return {
    header: columns.map(({ name }) => name),
    row() {
      const factors = [random.next(), random.next(), random.next()].map((factor) => 2 * factor - 1);
      return columns.map(({ levels, loadings }) => {
        const value = loadings.reduce((sum, loading, at) => sum + loading * factors[at], 0.4 * (random.next() - 0.5));
        if (random.next() < 0.05) return null;
        if (levels === 0) return (100 + 30 * value).toFixed(2);
        return `level ${ALPHABET[Math.floor((levels * (1 + Math.tanh(value))) / 2)]}`;
      });
    },
  };
}
