import { onTestFinished } from "vitest";
import { openEditor as openFolder } from "../../src/apps/node/open-editor.ts";
import { componentTypes, readScene, writeScene } from "../../src/document/index.ts";
import { runner } from "../../src/features/simulate/commands.ts";
import { MAIN_SCENE, temporaryProject } from "./cli.ts";
import { EditorDriver, openEditor } from "./editor-driver.ts";

/** Its top is at 0. */
export const FLOOR = {
  id: "floor",
  position: [0, -1, 0],
  components: { Shape: {}, Collider: {} },
  scale: [40, 1, 40],
};

/** A cube of one metre that stands on its origin. */
export const crate = (id, position, more = {}) => ({
  id,
  name: id,
  position,
  ...more,
  components: { Shape: {}, RigidBody: {}, Collider: {}, ...more.components },
});

/** Takes the clock away, so that a run moves only by `simulate.step` and by `driver.tick()`. */
function withoutClock(driver) {
  const waiting = [];
  driver.editor.host.worlds.nextFrame = () => new Promise((resolve) => waiting.push(resolve));
  driver.tick = () => waiting.splice(0).map((resolve) => resolve()).length;
  driver.step = (steps = 1) => driver.run("simulate.step", { steps });
  onTestFinished(() => driver.editor.service(runner).stop());
  return driver;
}

/** An editor on a project in memory. `scripts` are components with callbacks. */
export async function openRunnable({ scripts = [], plugins = [], ...project } = {}) {
  const own = { id: "own", activate: (context) => context.add(componentTypes, ...scripts) };
  return withoutClock(await openEditor({ ...project, plugins: [own, ...plugins] }));
}

/** An editor on a project on disk, whose scripts are really bundled. */
export async function openScripted(project) {
  const folder = temporaryProject(project);
  const editor = await openFolder(folder);
  await editor.run("scene.open", { path: MAIN_SCENE });
  return Object.assign(withoutClock(new EditorDriver(editor)), { folder });
}

/** A scene file of the project, as Save would write it. Undefined if there is none. */
export async function sceneInFile({ editor: { project, registry } }, path) {
  const file = await project.files.read(path);
  const scene = file && readScene(registry, new TextDecoder().decode(file.bytes), path);
  return scene && writeScene(registry, scene.document, scene.sceneId);
}

/** The text of a script file. The first of `lines` is its line 4. */
export function scriptText(name, ...lines) {
  return [
    'import { defineComponent, field } from "plinth-editor";',
    "export default defineComponent({",
    `  name: "${name}",`,
    ...lines,
    "});",
  ].join("\n");
}
