import { writeFileSync } from "node:fs";
import { z } from "zod";
import { recipeSchema } from "../src/core/recipe/schema.ts";

/** Writes the recipe's JSON Schema, in the draft that editors support best. */
export const recipeJsonSchema = (path) => ({
  name: "recipe-schema",
  apply: "build",
  writeBundle() {
    const schema = z.toJSONSchema(recipeSchema, { target: "draft-7", io: "input" });
    writeFileSync(path, `${JSON.stringify({ title: "Lacuna recipe", ...schema }, null, 2)}\n`);
  },
});
