import { resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { enginesBeside } from "./scripts/engines.mjs";

const HAIRLINES = /^(border|outline)(?!.*radius)|^box-shadow$/;

/** Style sheets are written in pixels at 100%. As rems, they follow the theme's scale. Lines stay crisp. */
const scalePixels = {
  postcssPlugin: "scale-pixels",
  Declaration(declaration: { prop: string; value: string; source?: { input: { file?: string } } }): void {
    if (HAIRLINES.test(declaration.prop) || declaration.source?.input.file?.includes("node_modules")) return;
    declaration.value = declaration.value.replaceAll(/(\d*\.?\d+)px\b/g, (_, pixels) => `${pixels / 16}rem`);
  },
};

export default defineConfig({
  root: resolve(import.meta.dirname, "src/apps/web"),
  base: "./",
  plugins: [react(), enginesBeside()],
  // The decoders in a Worker are loaded only for the files that need them.
  worker: { format: "es", plugins: () => [enginesBeside()] },
  css: { postcss: { plugins: [scalePixels] } },
  build: {
    outDir: resolve(import.meta.dirname, process.env.PLINTH_DIST ?? "dist", "web"),
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "popout.html"].map((page) => resolve(import.meta.dirname, "src/apps/web", page)),
    },
    target: "es2023",
    license: { fileName: "licences.md" },
    // The page comes from the same machine, so one large file costs less than many small ones.
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
});
