import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

// `vite build` makes the page, and `vite build --ssr` the command.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  ssr: { noExternal: isSsrBuild ? true : [] },
  build: isSsrBuild
    ? {
        outDir: "dist/cli",
        target: "node20",
        copyPublicDir: false,
        rolldownOptions: {
          input: { lacuna: "src/cli/main.ts" },
          output: { chunkFileNames: "chunks/[name]-[hash].js" },
        },
      }
    : { outDir: "dist/app", chunkSizeWarningLimit: 1000 },
  test: { include: ["src/**/*.test.ts"], testTimeout: 60_000 },
}));
