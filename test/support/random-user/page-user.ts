import { expect } from "vitest";
import { openInBrowser } from "../browser.ts";
import { temporaryFolder } from "../cli.ts";
import { toGlb, triangle } from "../models.ts";
import { shaded, shaderFile, wearing } from "../shaders.ts";
import { viewOf } from "../view.ts";
import { Dice } from "./dice.ts";

import { MODEL, SHADER } from "./page-moves.ts";

/** Lets a test run a command as a person and learn how it ended, which `invoke` keeps to itself. */
const PROBE = `import { commands, definePlugin, UserError, whileEditing } from "plinth-editor";
function start(editor) {
  Object.assign(window, { editor, commands, faults: [] });
  editor.log.added.subscribe(({ detail }) => detail && window.faults.push(detail));
  window.begin = async (id, args) => {
    const command = editor.registry.find(commands, id);
    window.outcome = editor.whyDisabled(command);
    try {
      window.outcome ??= await Promise.resolve(editor.execute(command, args, editor.dialogs)).then(() => "done");
    } catch (error) {
      if (!(error instanceof UserError)) window.faults.push(error.stack);
      window.outcome = error.message;
    }
  };
}
export default definePlugin({ activate: (context) => whileEditing(context, start) });`;

const PROJECT = {
  nodes: [
    { id: "floor", position: [0, -1, 0], components: { Shape: { size: [8, 1, 8] } } },
    { id: "crate", position: [1, 0.2, 1], components: { Shape: {}, RigidBody: {} } },
    wearing("wall", "tint", [-2, 0, 0]),
    { id: "sail", position: [2, 0, -2], instance: { path: MODEL } },
    { id: "lamp", position: [0, 2, 0], components: { PointLight: { range: 2, shadows: false } } },
  ],
  resources: [shaded("tint", SHADER)],
  files: {
    [SHADER]: shaderFile("tint = colorParam(#ff6a1a)\nsurface(color: tint)"),
    [MODEL]: toGlb(triangle()),
    "notes/todo.txt": "Doors",
    "plugins/probe/editor.tsx": PROBE,
  },
};

export async function openPageUser(seed) {
  const settings = temporaryFolder({
    "settings.json": JSON.stringify({ externalEditor: [process.execPath, "--version"] }),
  });
  const opened = await openInBrowser({
    ...PROJECT,
    env: { PLINTH_CONFIG_DIR: settings },
    viewport: { width: 1100, height: 700 },
  });
  await opened.page.evaluate(() => window.plinth.run("view.quality", { level: "low" }));
  return new PageUser(opened, seed);
}

export class PageUser {
  /** By command, "done" or why it was refused. */
  outcomes = new Map();
  private serial = 0;

  constructor({ page, folder, errors }, seed) {
    Object.assign(this, { page, folder, errors, dice: new Dice(seed), view: viewOf(page) });
  }

  freshName() {
    return `thing${++this.serial}`;
  }

  run(id, args) {
    return this.page.evaluate(([command, given]) => window.plinth.run(command, given), [id, args]);
  }

  /** Runs a command as a person, and answers what it asks with the keyboard. */
  async perform(id, args) {
    const { page } = this;
    await page.evaluate(([command, given]) => void window.begin(command, given), [id, args]);
    for (;;) {
      const waited = await page.waitForFunction(() =>
        document.querySelector("[role=dialog], [role=alertdialog]") ? "asking" : window.outcome,
      );
      const outcome = await waited.jsonValue();
      if (outcome === "asking") await this.answer();
      else return void (this.outcomes.get(id) === "done" || this.outcomes.set(id, outcome));
    }
  }

  async expectNoFault() {
    expect([...this.errors, ...(await this.page.evaluate(() => window.faults))]).toEqual([]);
  }

  private async answer() {
    const dialog = await this.page.$("[role=dialog], [role=alertdialog]");
    if (await dialog?.$("input:focus:not([role=combobox])")) await this.page.keyboard.type(this.freshName());
    await this.page.keyboard.press("Enter");
    await this.view.idle();
    if (await dialog?.isVisible()) await this.page.keyboard.press("Escape");
  }
}
