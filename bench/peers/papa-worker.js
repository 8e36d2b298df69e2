import Papa from "papaparse";

async function countMissing(file) {
  let columns;
  let missing;
  const parser = new Papa.Parser({ delimiter: ",", newline: "\n" });
  /** Counts the whole records in `text`, and returns what is left of it. */
  const count = (text, moreFollows) => {
    const { data: rows, meta } = parser.parse(text, 0, moreFollows);
    if (!columns && rows.length > 0) {
      columns = rows.shift();
      missing = columns.map(() => 0);
    }
    for (const row of rows) {
      for (let column = 0; column < row.length; column++) {
        if (row[column] === "" || row[column] === "null") missing[column]++;
      }
    }
    return text.slice(meta.cursor);
  };

  // Papa's own File streaming corrupts a character that spans two chunks, so it is handed decoded text.
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    rest = count(rest + chunk.value, true);
  }
  count(rest, false);
  return Object.fromEntries(columns.map((name, column) => [name, missing[column]]));
}

// A rejection would stay in the worker; a reported error reaches the page.
self.onmessage = ({ data: file }) => countMissing(file).then((counts) => self.postMessage(counts), reportError);
self.postMessage("ready");
