import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = import.meta.dirname;
const files = readdirSync(ROOT, { recursive: true }).map((file) => join(ROOT, file));
const matches = (file, pattern) => [...readFileSync(file, "utf8").matchAll(pattern)];

const imports = files
  .filter((file) => file.endsWith(".tsx"))
  .flatMap((file) =>
    matches(file, /^import (\w+) from "(.*\.module\.css)"/gm).map(([, name, path]) => ({
      file,
      sheet: join(dirname(file), path),
      used: matches(file, new RegExp(`(?<![\\w/-])${name}\\.(\\w+)`, "g")).map(([, each]) => each),
    })),
  );

// The compiler accepts any key of a CSS module, so a misspelt class would only show as a lost style.
test("each CSS module defines exactly the classes that the views use", () => {
  for (const sheet of files.filter((file) => file.endsWith(".module.css"))) {
    const selectors = readFileSync(sheet, "utf8").replace(/:global\(.*?\)|\/\*.*?\*\//gs, "");
    const defined = [...selectors.matchAll(/\.([a-z]\w*)/g)].map(([, name]) => name);
    const used = imports.filter((each) => each.sheet === sheet).flatMap((each) => each.used);
    expect.soft(new Set(used), sheet).toEqual(new Set(defined));
  }
});

test("a view imports only the styles of its own folder and of ui", () => {
  const foreign = imports.filter(({ file, sheet }) => ![dirname(file), join(ROOT, "ui")].includes(dirname(sheet)));
  expect(foreign).toEqual([]);
});
