import plinth from "plinth-editor/vite";
import { defineConfig, loadEnv } from "vite";

export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: [plinth({ project: loadEnv(mode, ".", "PLINTH_").PLINTH_PROJECT ?? "../level" })],
}));
