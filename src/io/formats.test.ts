import { expect, test } from "vitest";
import { CONVERSION_INFO, CONVERSIONS, FORMAT_INFO, FORMATS, formatNamedBy } from "../core/formats.ts";
import { UNWATCHED } from "../core/job.ts";
import { readerOf } from "../spark/readers/registry.ts";
import { memorySource } from "../testing/bytes.ts";
import { exported, rowsOf } from "../testing/tables.ts";
import { AnyFile } from "./open.ts";
import { blobSpool } from "./spool.ts";

test.each(CONVERSIONS)("what is written as %s is recognised and read back", async (conversion) => {
  const { bytes } = await exported("item,kg\nsalt,2\nrice,5\n", {}, { format: conversion });
  const table = await new AnyFile(memorySource(bytes), blobSpool).open({ version: 1 }, UNWATCHED);
  expect(table.read.format).toBe(CONVERSION_INFO[conversion].format);
  expect(formatNamedBy(`out.${conversion}`)).toBe(table.read.format);
  expect((await rowsOf(table)).join(" ")).toBe("salt,2 rice,5");
});

test("no two formats share an extension", () => {
  const extensions = FORMATS.flatMap((format) => FORMAT_INFO[format].extensions);
  expect([...new Set(extensions)]).toEqual(extensions);
});

test("Spark refuses by name a format that it has no reader for", () => {
  expect(() => readerOf("xlsx")).toThrow(/"xlsx" \(Excel workbook\).*JSON Lines and Parquet/);
});
