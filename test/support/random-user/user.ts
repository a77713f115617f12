import { cpSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { headlessPlugins } from "../../../src/apps/headless-plugins.ts";
import { openEditor } from "../../../src/apps/node/open-editor.ts";
import { commands } from "../../../src/editor/index.ts";
import { runner } from "../../../src/features/simulate/commands.ts";
import { sceneSurface } from "../../../src/features/viewport/scene-surface.ts";
import { UserError } from "../../../src/plugin/index.ts";
import { withDescendants } from "../../../src/scene/index.ts";
import { MAIN_SCENE, temporaryFolder } from "../cli.ts";
import { EditorDriver } from "../editor-driver.ts";
import { FORMAT_1 } from "../fixtures.ts";
import { HOSTILE_TEXTS } from "../hostile-text.ts";
import { webPlugins } from "../web-plugins.ts";
import { Dice } from "./dice.ts";
import { StartingTexts } from "./starting-texts.ts";

/** These reach for the page or the server by themselves. Any commands that they have are driven in the browser. */
const NEED_A_PAGE = /^(themes\/|web\/builder|play\/editor|export\/editor)/;

const NO_CANVAS = { requestPass: () => () => undefined, requestFrame: () => undefined };

function answering(dice, name) {
  const orDismiss = (answer) => (dice.chance(0.8) ? answer : undefined);
  return {
    choose: async ({ choices }) => orDismiss(dice.pick(choices).id),
    pick: async ({ items }) => orDismiss(dice.pick(items)),
    askText: async ({ initial, check }) => orDismiss([name(), initial].find((text) => !check?.(text))),
    offerFile: () => undefined,
  };
}

/** An editor with all of its plugins and no browser, on a copy of the project that uses every type. */
export async function openRandomUser(seed) {
  const folder = temporaryFolder();
  cpSync(FORMAT_1, folder, { recursive: true });
  const plugins = webPlugins.filter(
    (plugin) => !headlessPlugins.includes(plugin) && !NEED_A_PAGE.test(plugin.id),
  );
  const user = new RandomUser(await openEditor(folder, { plugins }), folder, seed);
  onTestFinished(() => user.editor.service(runner).stop());
  await user.run("scene.open", { path: MAIN_SCENE });
  await user.api.idle();
  return user;
}

export class RandomUser extends EditorDriver {
  /** The commands that have run to their end with no refusal, and the gestures by how they ended. */
  done = new Set();
  /** By command or gesture, why it last did not. */
  refusals = new Map();
  /** What was done, for the message of a failure. */
  trail = [];
  faults = [];
  /** A careless user skips whatever would make the next action fit. */
  isCareless = false;
  private serial = 0;

  constructor(editor, folder, seed) {
    super(editor);
    this.folder = folder;
    this.dice = new Dice(seed);
    this.startingTexts = new StartingTexts(editor);
    Object.assign(editor.host, { dialogs: answering(this.dice, () => this.name()) });
    editor.services.set(sceneSurface, NO_CANVAS);
    // A run moves only when it is stepped, so that a seed does not depend on the clock.
    editor.host.worlds.nextFrame = () => new Promise(() => undefined);
    editor.log.added.subscribe(({ detail }) => detail && this.faults.push(detail));
  }

  get scene() {
    return this.tab.scene;
  }

  /** Waits as `idle` does, but not for a frame of a run, which has no clock here. */
  async settle() {
    const { work } = this.editor.project;
    do {
      await work.settled();
      await new Promise(setImmediate);
    } while (work.isBusy);
  }

  /** Runs a command as a script or as a person. It may be refused, but anything other than a `UserError` is a fault. */
  async attempt(id, args, asPerson = false) {
    const { editor } = this;
    this.trail.push(`${asPerson ? "invoke" : "run"} ${id} ${JSON.stringify(args)?.slice(0, 200) ?? ""}`);
    const command = editor.registry.find(commands, id);
    const disabled = editor.whyDisabled(command);
    if (asPerson && disabled) return void this.refusals.set(id, disabled);
    try {
      const running = editor.execute(command, args, asPerson ? editor.dialogs : undefined);
      // A bake waits for the drag to end, and this user would wait for the bake.
      if (id === "navmesh.bake") editor.cancelGesture();
      const result = await running;
      // With no arguments to name its target, a command that is disabled has done nothing.
      if (args || !disabled) this.done.add(id);
      else this.refusals.set(id, disabled);
      return result;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.refusals.set(id, error.message);
      this.trail.push(`  refused: ${error.message}`);
      return undefined;
    } finally {
      await this.settle();
      expect(this.faults).toEqual([]);
    }
  }

  async prepare(id, args) {
    return this.isCareless ? undefined : this.attempt(id, args);
  }

  /** Brings a scene to the front, at rest and in Select mode. */
  async restIn(path = MAIN_SCENE) {
    if (this.isCareless) return;
    this.editor.cancelGesture();
    if (this.editor.running.value) await this.attempt("simulate.stop");
    if (this.tab.path !== path) await this.attempt("scene.open", { path });
    if (this.api.mode !== "select") await this.attempt("mode.select");
    if (this.tab.scopes.roots.value.length > 0) await this.attempt("scope.leave");
  }

  /** In tree order, because new ids are random. */
  nodes() {
    return withDescendants(this.scene.root.children);
  }

  id() {
    return this.dice.pick(this.nodes())?.id ?? "nowhere";
  }

  ids() {
    return Array.from({ length: this.dice.whole(1, 3) }, () => this.id());
  }

  point(spread = 6) {
    const along = () => this.dice.whole(-2 * spread, 2 * spread) / 2;
    return [along(), this.dice.whole(0, 2), along()];
  }

  name() {
    return this.dice.chance(0.3) ? this.dice.pick(HOSTILE_TEXTS) : this.freshName();
  }

  freshName() {
    return `thing${++this.serial}`;
  }

  /** A file of the project, by how its name ends. */
  file(...endings) {
    const paths = [...this.editor.project.listing.value.keys()].sort();
    return (
      this.dice.pick(paths.filter((path) => endings.some((ending) => path.endsWith(ending)))) ?? "nothing"
    );
  }

  /** Adds a node and selects it. A careless user takes any node that is there. */
  async made(node) {
    const id = (await this.prepare("node.add", { position: this.point(), ...node })) ?? this.id();
    await this.prepare("selection.set", { ids: [id] });
    return id;
  }

  /** Selects a node that has a component, and makes one if none is left. */
  async nodeWith(component, make = () => this.made({ components: { [component]: {} } })) {
    const fits = (node) => node.record.components?.[component] && !node.hidden && !node.record.locked;
    const id = this.dice.pick(this.nodes().filter(fits))?.id ?? (await make()) ?? this.id();
    await this.prepare("selection.set", { ids: [id] });
    return id;
  }

  /** A point just above the middle of a node. */
  above(id) {
    const bounds = this.scene.node(id)?.worldBounds();
    if (!bounds || bounds.isEmpty()) return this.point();
    return [(bounds.min.x + bounds.max.x) / 2, bounds.max.y + 0.01, (bounds.min.z + bounds.max.z) / 2];
  }
}
