import { resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: resolve(import.meta.dirname, "src/apps/web"),
  base: "./",
  plugins: [react()],
  build: {
    outDir: resolve(import.meta.dirname, process.env.PLINTH_DIST ?? "dist", "web"),
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "popout.html"].map((page) => resolve(import.meta.dirname, "src/apps/web", page)),
    },
    target: "es2023",
    // The page comes from the same machine, so one large file costs less than many small ones.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
  },
});
