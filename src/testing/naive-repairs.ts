/** Every step as the manual defines it, on a table of texts held whole, for the engine to be tested against. */

const isGap = (cell) => ["", "NA"].includes(cell.trim());

/** These know only the spellings that the generated cells have. */
const CONVERSIONS = {
  number: (text) => (/^\d+(\.\d+)?$/.test(text) ? text.replace(/^0+(?=\d)/, "") : undefined),
  date: (text) => (/^\d{4}([-/]\d\d){2}$/.test(text) ? text.replaceAll("/", "-") : undefined),
  boolean: (text) => ({ yes: "true", no: "false", true: "true", false: "false" })[text.toLowerCase()],
};

const CASES = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  title: (text) => text.toLowerCase().replace(/(?<![a-z\d])[a-z]/g, (letter) => letter.toUpperCase()),
};

/** What each step that looks at one present cell makes of it. */
const CHANGES = {
  trim: (text, { inner }) => (inner ? text.trim().replace(/ +/g, " ") : text.trim()),
  case: (text, { to }) => CASES[to](text),
  replace(text, { values }) {
    const entry = values.find(({ from }) => from === text) ?? values.find(({ from }) => from === text.trim());
    return entry ? (entry.to ?? "") : text;
  },
  replaceText: (text, step) => text.replaceAll(step.regex ? new RegExp(step.find, "g") : step.find, step.with),
  convert: (text, { to }) => CONVERSIONS[to](text.trim()) ?? text,
};

export class NaiveTable {
  /** Each remaining column has a `name`, a `weight`, `cells` for every row, and the place of its `source` unless it is a part. */
  columns;
  /** The numbers of the remaining rows. */
  rows;
  /** The rows in which a step has written. */
  touched = new Set();

  constructor(names, input) {
    this.columns = names.map((name, source) => ({
      name,
      source,
      weight: 1,
      cells: input.map((cells) => cells[source] ?? ""),
    }));
    this.rows = [...input.keys()];
  }

  get names() {
    return this.columns.map(({ name }) => name);
  }

  get cells() {
    return this.rows.map((row) => this.columns.map(({ cells }) => cells[row]));
  }

  scoreOf(row) {
    const weightOf = (columns) => columns.reduce((sum, { weight }) => sum + weight, 0);
    return weightOf(this.columns.filter(({ cells }) => !isGap(cells[row]))) / weightOf(this.columns);
  }

  /** Gives the number of rows that the step drops. */
  run(step) {
    const before = this.rows.length;
    const change = CHANGES[step.op];
    if (change) {
      const rows = this.rowsWhere(step.where);
      for (const column of step.op === "trim" ? this.columns : [this.named(step.column)])
        for (const row of rows) if (!isGap(column.cells[row])) this.write(column, row, change(column.cells[row], step));
    } else this[step.op](step, this.named(step.column));
    return before - this.rows.length;
  }

  named(name) {
    return this.columns.find((column) => column.name === name);
  }

  rowsWhere(conditions = []) {
    return this.rows.filter((row) =>
      conditions.every(({ column, present, matches }) => {
        const cell = this.named(column).cells[row];
        return matches ? !isGap(cell) && new RegExp(matches).test(cell) : present !== isGap(cell);
      }),
    );
  }

  write({ cells }, row, text) {
    if (cells[row] !== text) this.touched.add(row);
    cells[row] = text;
  }

  set({ where, value }, column) {
    for (const row of this.rowsWhere(where)) this.write(column, row, value ?? "");
  }

  fill({ value }, column) {
    for (const row of this.rows) if (isGap(column.cells[row])) this.write(column, row, value);
  }

  rename({ to }, column) {
    column.name = to;
  }

  split({ at, into }, column) {
    const pieces = column.cells.map((cell) => (isGap(cell) ? [cell] : cell.split(at)));
    const parts = into.map((name, place) => ({
      name,
      weight: column.weight / into.length,
      cells: pieces.map((own) => (place < into.length - 1 ? (own[place] ?? "") : own.slice(place).join(at))),
    }));
    this.columns.splice(this.columns.indexOf(column), 1, ...parts);
    for (const row of this.rows) this.touched.add(row);
  }

  reconcile({ by: [name] }, column) {
    const [keys, values] = [this.named(name), column].map(({ cells }) => cells.map((cell) => cell.trim()));
    const voters = this.rows.filter((row) => !isGap(keys[row]) && !isGap(values[row]));
    for (const row of voters) {
      const votes = voters.filter((other) => keys[other] === keys[row]).map((other) => values[other]);
      const winner = votes.find((vote) => 2 * votes.filter((other) => other === vote).length > votes.length);
      if (winner !== undefined && winner !== values[row]) this.write(column, row, winner);
    }
  }

  edit({
    by: [name],
    cells: [
      {
        row: [key],
        column,
        from,
        to,
      },
    ],
  }) {
    const holds = (own, row, text) => this.named(own).cells[row].trim() === text.trim();
    const found = this.rows.filter((row) => holds(name, row, key) && holds(column, row, from));
    if (found.length === 1) this.write(this.named(column), found[0], to ?? "");
  }

  dropRows({ below, where, unless }) {
    const meeting = this.rowsWhere(where ?? unless);
    this.rows = this.rows.filter((row) => (below ? this.scoreOf(row) >= below : meeting.includes(row) === !where));
  }

  dropColumns({ columns }) {
    this.columns = this.columns.filter(({ name }) => !columns.includes(name));
  }

  dropDuplicates({ columns: names, keep }) {
    const columns = names?.map((name) => this.named(name)) ?? this.columns;
    const keyOf = (row) => {
      const cells = columns.map(({ cells: own }) => own[row].trim());
      return names && cells.some(isGap) ? row : JSON.stringify(cells);
    };
    const byScore = (a, b) => Math.round(1e9 * (this.scoreOf(b) - this.scoreOf(a)));
    const ranked = { first: this.rows, last: this.rows.toReversed(), best: this.rows.toSorted(byScore) }[keep];
    this.rows = this.rows.filter((row) => ranked.find((other) => keyOf(other) === keyOf(row)) === row);
  }
}
