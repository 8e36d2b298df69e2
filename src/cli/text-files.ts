import { readFile, stat } from "node:fs/promises";
import { LacunaError } from "../core/errors.ts";
import { MOST_METADATA_BYTES, parseMetadata } from "../core/metadata/read.ts";
import type { Metadata } from "../core/metadata/types.ts";
import { EMPTY_RECIPE } from "../core/recipe/contexts.ts";
import { parseRecipe } from "../core/recipe/parse.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { formatBytes } from "../core/wording.ts";
import { isLink } from "../io/portal/link.ts";
import { decodeDocument } from "../io/text/document.ts";
import { explained } from "./file-errors.ts";

const readText = (path: string): Promise<string> =>
  explained("read", path, async () => {
    if ((await stat(path)).size <= MOST_METADATA_BYTES) return decodeDocument(await readFile(path));
    throw new LacunaError(
      "too-large",
      `${path} is larger than ${formatBytes(MOST_METADATA_BYTES)}, so it is no recipe or metadata.`,
    );
  });

export const loadRecipe = async (path: string | undefined): Promise<Recipe> =>
  path === undefined ? EMPTY_RECIPE : parseRecipe(await readText(path));

export const loadMetadata = async (path: string, dataName: string): Promise<Metadata> => {
  if (isLink(path))
    throw new LacunaError("bad-metadata", "--metadata takes a file. Save what the link gives, and name that.");
  return parseMetadata(await readText(path), dataName);
};
