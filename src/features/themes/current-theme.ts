import { z } from "zod";
import { type JsonObject, jsonEqual } from "../../document/index.ts";
import { defineService, defineSetting, type Editor } from "../../editor/index.ts";
import { Cell, messageOf } from "../../plugin/index.ts";
import { resolveTheme, type Theme, themes } from "./theme.ts";

const themeSetting = defineSetting({ key: "theme", type: z.record(z.string(), z.json()), default: {} });

/** The person's theme. It is a setting, so it has steps of its own and none in any scene's history. */
class CurrentTheme {
  readonly values: Cell<Theme>;
  private readonly earlier: JsonObject[] = [];

  constructor(private readonly editor: Editor) {
    this.values = new Cell(this.resolve());
    const update = (): void => {
      this.values.set(this.resolve());
      editor.commandStateChanged.emit();
    };
    editor.settings.changed.subscribe((key) => key === themeSetting.key && update());
    editor.registry.onChange(themes, update);
  }

  get stored(): JsonObject {
    return this.editor.settings.get(themeSetting);
  }

  get base(): string {
    return String(this.stored.base ?? "dark");
  }

  /** True if it differs from its preset. */
  get isEdited(): boolean {
    return !jsonEqual(this.values.value, resolveTheme(this.editor.registry, { base: this.base }, ""));
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  set(stored: JsonObject): Promise<void> {
    if (!jsonEqual(stored, this.stored)) this.earlier.push(this.stored);
    return this.save(stored);
  }

  undo(): Promise<void> {
    return this.save(this.earlier.pop() ?? this.stored);
  }

  private save(stored: JsonObject): Promise<void> {
    const { settings, project } = this.editor;
    const saved = settings.set(themeSetting, stored as typeof themeSetting.default);
    return project.work.run("Saving your theme", () => saved);
  }

  private resolve(): Theme {
    const { registry, log } = this.editor;
    try {
      return resolveTheme(registry, this.stored, 'Your setting "theme" is ignored');
    } catch (error) {
      log.warn(messageOf(error));
      return resolveTheme(registry, { base: this.base }, "");
    }
  }
}

export const currentTheme = defineService((editor) => new CurrentTheme(editor));
