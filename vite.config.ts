import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { assemblyScript } from "./scripts/assemblyscript-plugin.js";
import { compileAhead } from "./scripts/compile-ahead-plugin.js";
import { offline } from "./scripts/offline-plugin.js";
import { contentPolicy } from "./scripts/policy-plugin.js";
import { recipeJsonSchema } from "./scripts/recipe-schema-plugin.js";

// Bundled as `var`, a constant is loaded anew on each use in the scanner's loops.
const KEEP_CONSTANTS = { topLevelVar: false };

// The packages that are bundled ask for their notices to go along.
const license = { fileName: "licenses.md" };

// index.html names these versions, and public/check-browser.js tests for the features that set them.
const OLDEST_BROWSERS = ["chrome120", "edge120", "firefox124", "safari17.4", "ios17.4"];

// `vite build` makes the page, and `vite build --ssr` the command and the library.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [react(), assemblyScript(), isSsrBuild ? recipeJsonSchema() : [contentPolicy(), compileAhead(), offline()]],
  worker: { format: "es", plugins: () => [assemblyScript()], rolldownOptions: { output: KEEP_CONSTANTS } },
  ssr: { noExternal: isSsrBuild ? true : [] },
  build: isSsrBuild
    ? {
        outDir: "dist/cli",
        target: "node20",
        copyPublicDir: false,
        license,
        rolldownOptions: {
          input: { lacuna: "src/cli/main.ts", library: "src/library/index.ts" },
          output: { ...KEEP_CONSTANTS, chunkFileNames: "chunks/[name]-[hash].js" },
        },
      }
    : { outDir: "dist/app", target: OLDEST_BROWSERS, chunkSizeWarningLimit: 1000, license },
  test: process.env["LACUNA_SPARK_TESTS"]
    ? { include: ["src/**/*.spark.ts"], testTimeout: 900_000 }
    : {
        include: ["src/**/*.test.ts"],
        testTimeout: 60_000,
        maxWorkers: "100%",
        tags: [{ name: "soak", timeout: 600_000 }],
      },
}));
