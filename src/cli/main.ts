#!/usr/bin/env node
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { LacunaError, messageOf } from "../core/errors.ts";
import { fileError } from "./file-errors.ts";
import { runProgram } from "./program.ts";
import { clearProgress, printable, printableLines } from "./terminal.ts";

const BAD_INPUT = 2;

function fail(error: unknown): void {
  clearProgress();
  const remedy =
    error instanceof LacunaError && error.remedy ? ` In a recipe: "read": ${JSON.stringify(error.remedy.read)}` : "";
  console.error(`lacuna: ${printable(messageOf(error) + remedy)}`);
  if (process.env["LACUNA_DEBUG"]) console.error(printableLines(inspect(error)));
  process.exitCode = BAD_INPUT;
}

// A reader such as `head` may close the pipe before everything is printed.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(fileError("write", "standard output", error));
});

try {
  await runProgram(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else fail(error);
}
