import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { recipeSchema } from "../src/core/recipe/schema.ts";

/** Writes the recipe's JSON Schema beside the build's folder, in the draft that editors support best. */
export const recipeJsonSchema = () => ({
  name: "recipe-schema",
  apply: "build",
  writeBundle({ dir }) {
    const schema = z.toJSONSchema(recipeSchema, { target: "draft-7", io: "input" });
    writeFileSync(
      join(dir, "../recipe.schema.json"),
      `${JSON.stringify({ title: "Lacuna recipe", ...schema }, null, 2)}\n`,
    );
  },
});
