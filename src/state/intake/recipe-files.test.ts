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

test.each([
  ['{"version":1,"rules":[]}', true],
  ['{"$schema":"x","version":1,\n"key":["id"]}', true],
  ['{"version":1,"notProblems":[]}', true],
  ['{"version":1,"columns":[{"name":"a"}]}', true],
  ['{"version":1,"columns":["a"],"data":[[1]]}', false],
  ['{"version":1,"items":[{"a":1}]}', false],
])("under any name, %s is a recipe: %s", async (text, expected) => {
  expect(await isRecipeFile(new File([text], "monthly.json"))).toBe(expected);
});
