import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { serveProject } from "../test/support/serve.mjs";

// Each contestant serves the same project folder, and offers the same actions as functions that run in its page.

export const editor = {
  viewport: { width: 1600, height: 1000 },
  serve: (folder) => serveProject(folder),
  ready: () => window.plinth !== undefined,
  install() {
    const { plinth } = window;
    window.actions = {
      idle: () => plinth.idle(),
      lookAt: (eye) => plinth.view.lookAt(eye, [0, 0, 0]),
      toScreen: (point) => plinth.view.toScreen(point),
      select: (id) => plinth.run("selection.set", { ids: [id] }),
      move: (id, value) => plinth.run("node.set", { ids: [id], path: "position", value }),
      add: (node) => plinth.run("node.add", node),
      undo: () => plinth.run("edit.undo"),
      run: (command, args) => plinth.run(command, args),
      reparent: (id, cousin) =>
        plinth.run("node.reparent", { ids: [id], parent: plinth.node(cousin).parent }),
      async holdForDrag(ids) {
        await plinth.run("selection.set", { ids });
        await plinth.idle();
        return plinth.view.handles().find(({ id }) => id === "move.x");
      },
    };
  },
};

export const plainThree = {
  // The size of the editor's scene view in its window.
  viewport: { width: 1000, height: 600 },
  async serve(folder, eye, page = "plain-three.mjs") {
    const entryPoints = [fileURLToPath(new URL(page, import.meta.url))];
    const { outputFiles } = await build({
      entryPoints,
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });
    const files = {
      "/main.js": ["text/javascript", outputFiles[0].contents],
      "/main.scene.json": ["application/json", readFileSync(join(folder, "main.scene.json"))],
    };
    const kit = join(folder, "kit");
    for (const name of existsSync(kit) ? readdirSync(kit) : [])
      files[`/kit/${name}`] = ["model/gltf-binary", readFileSync(join(kit, name))];
    const index = ["text/html", '<body style="margin:0"><script type="module" src="main.js"></script>'];
    const server = createServer((request, response) => {
      const [type, body] = files[request.url] ?? index;
      response.setHeader("content-type", type).end(body);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    return {
      url: `http://127.0.0.1:${server.address().port}/?eye=${JSON.stringify(eye)}`,
      stop: () => server.close(),
    };
  },
  ready: () => window.plain !== undefined,
  install() {
    const { plain } = window;
    window.actions = {
      ...plain,
      lookAt: (eye) => plain.lookAt(eye, [0, 0, 0]),
      holdForDrag(ids) {
        plain.holdForDrag(ids);
        return { x: 500, y: 300 };
      },
    };
  },
};

export const plainKit = {
  ...plainThree,
  serve: (folder, eye) => plainThree.serve(folder, eye, "plain-kit.mjs"),
};

export const plainInstanced = {
  ...plainThree,
  serve: (folder, eye) => plainThree.serve(folder, eye, "plain-instanced.mjs"),
};
