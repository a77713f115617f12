import { resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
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

/** One letter beyond Latin-1 makes a browser hold a whole script at two bytes a letter. */
const escapeLetters: Plugin = {
  name: "escape-letters",
  generateBundle(_, files) {
    const escaped = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(files))
      if (file.type === "chunk") file.code = file.code.replaceAll(/[\u0080-\uffff]/g, escaped);
  },
};

export default defineConfig({
  root: resolve(import.meta.dirname, "src/apps/web"),
  base: "./",
  plugins: [react(), enginesBeside(), escapeLetters],
  // The decoders in a Worker are loaded only for the files that need them.
  worker: { format: "es", plugins: () => [enginesBeside()] },
  css: { postcss: { plugins: [scalePixels] } },
  build: {
    outDir: resolve(import.meta.dirname, process.env.PLINTH_DIST ?? "dist", "web"),
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "popout.html"].map((page) => resolve(import.meta.dirname, "src/apps/web", page)),
      // A browser parses each on a thread of its own.
      output: {
        codeSplitting: {
          groups: [
            { name: "react", test: /node_modules[\\/](react|react-dom|scheduler)[\\/]|react-root/ },
            { name: "three", test: /node_modules[\\/]three[\\/]build/ },
            { name: "dock", test: /node_modules[\\/]dockview-core/ },
            // Together, so that their order stays that of their imports.
            { name: "styles", test: /\.css$/, tags: ["$initial"] },
          ],
        },
      },
    },
    target: "es2023",
    license: { fileName: "licences.md" },
    // The page comes from the same machine, so a few large files cost less than many small ones.
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
});
