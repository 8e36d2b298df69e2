import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { assemblyScript } from "./scripts/assemblyscript-plugin.js";

// Bundled as `var`, a constant is loaded anew on each use in the scanner's loops.
const KEEP_CONSTANTS = { topLevelVar: false };

// `vite build` makes the page, and `vite build --ssr` the command.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [react(), assemblyScript()],
  worker: { format: "es", plugins: () => [assemblyScript()], rolldownOptions: { output: KEEP_CONSTANTS } },
  ssr: { noExternal: isSsrBuild ? true : [] },
  build: isSsrBuild
    ? {
        outDir: "dist/cli",
        target: "node20",
        copyPublicDir: false,
        rolldownOptions: {
          input: { lacuna: "src/cli/main.ts" },
          output: { ...KEEP_CONSTANTS, chunkFileNames: "chunks/[name]-[hash].js" },
        },
      }
    : { outDir: "dist/app", chunkSizeWarningLimit: 1000 },
  test: process.env["LACUNA_SPARK_TESTS"]
    ? { include: ["src/**/*.spark.ts"], testTimeout: 900_000 }
    : { include: ["src/**/*.test.ts"], testTimeout: 60_000 },
}));
