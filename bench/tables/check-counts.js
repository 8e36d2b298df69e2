/** Throws unless `missing`, a count per column name, is what the generator wrote. A wrong answer has no speed. */
export function checkMissingCounts(table, who, missing) {
  table.columns.forEach((column, index) => {
    if (missing[column] !== table.missing[index]) {
      throw new Error(
        `${who} counted ${missing[column]} missing cells in ${column} of ${table.name}, which has ${table.missing[index]}.`,
      );
    }
  });
}
