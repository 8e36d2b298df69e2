import { expect, test } from "vitest";
import { isRecipeFile } from "./recipe-files.ts";

const isRecipe = (text) => isRecipeFile(new File([text], "cookie_recipe.json"));

test.each([
  '[{"item":"flour","grams":200}]',
  '{"item":"flour"}\n{"item":"egg"}\n',
  '{"name":"Cookies","steps":["mix","bake"]}',
  '{"version":2,"name":"Cookies","ingredients":[{"item":"egg"}],"steps":["mix"]}',
  '{"ingredients":[{"item":"egg"},',
])("%s is data, whatever its name", async (text) => expect(await isRecipe(text)).toBe(false));

test.each([
  '{"contexts":[],"version":1}',
  '{"version":1,"stpes":[{"op":"dropRows"}]}',
  '{"version":1,"colour":"red"}',
  '{"steps":[{"op":"dropRows"}]}',
  '{"contexts":[{"name":',
  "{version: 1}",
  "{}",
  "",
])("%s is a recipe, even if a broken one", async (text) => expect(await isRecipe(text)).toBe(true));
