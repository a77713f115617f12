import plinth from "plinth-editor/vite";
import { defineConfig } from "vite";

export default defineConfig({ base: "./", plugins: [plinth({ project: "../level" })] });
