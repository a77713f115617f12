// What `plinth-editor/vite` exports. Every name here is a promise to users.
import { resolve } from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import { cookGame } from "../build/index.ts";
import { BUILD_MARK, NodeFileSystem, writeScriptTypes } from "../node/index.ts";
import { CHANGE_EVENT, serveLevel } from "./level-server.ts";

export interface PlinthOptions {
  /** The folder that holds plinth.json, from Vite's root. The root itself if left out. */
  readonly project?: string;
}

const MODULE = "virtual:plinth";
const RESOLVED = `\0${MODULE}`;
const FOLDER = "plinth";

function moduleText({ base, build, command }: ResolvedConfig): string {
  // With a relative base, pages at several depths share the module, so only its own place is known.
  const up = "../".repeat(build.assetsDir.split("/").filter((part) => part && part !== ".").length);
  const url =
    command === "build" && /^\.?\/?$/.test(base) && base !== "/"
      ? `new URL(/* @vite-ignore */ ${JSON.stringify(`./${up}${FOLDER}/`)}, import.meta.url).href`
      : JSON.stringify(`${base}${FOLDER}/`);
  return `export default {
  url: ${url},
  onChange(listener) {
    import.meta.hot?.on("${CHANGE_EVENT}", listener);
    return () => import.meta.hot?.off("${CHANGE_EVENT}", listener);
  },
};`;
}

/** Cooks a project when the page asks for it, reloads the level when it is saved, and adds it to the build. */
export default function plinth({ project = "." }: PlinthOptions = {}): Plugin {
  let config: ResolvedConfig;
  return {
    name: "plinth",
    config: () => ({ resolve: { dedupe: ["three", "plinth-editor"] } }),
    async configResolved(resolved) {
      config = resolved;
      // Vite refuses a script whose tsconfig.json extends a missing file, as it does in a fresh clone.
      await writeScriptTypes(await NodeFileSystem.open(resolve(config.root, project)));
    },
    resolveId: (id) => (id === MODULE ? RESOLVED : undefined),
    load: (id) => (id === RESOLVED ? moduleText(config) : undefined),
    configureServer: (server) => serveLevel(server, resolve(config.root, project), `/${FOLDER}/`),
    async generateBundle() {
      if (this.environment?.config.consumer === "server") return;
      const { files, warnings } = await cookGame(resolve(config.root, project), {});
      // The output is often inside the project, whose assets it must not join.
      files.set(BUILD_MARK, new Uint8Array());
      for (const warning of warnings) this.warn(warning);
      for (const [path, source] of files)
        this.emitFile({ type: "asset", fileName: `${FOLDER}/${path}`, source });
    },
  };
}
