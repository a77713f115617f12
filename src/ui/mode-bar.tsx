import { type ComponentType, type ReactNode, useEffect } from "react";
import { type Mode, modeName, modes, VIEWPORT_CONTEXT } from "../editor/index.ts";
import { defineExtensionPoint, type PluginContext } from "../plugin/index.ts";
import { Segmented } from "./button.tsx";
import { CommandButton } from "./command-button.tsx";
import { useEditor } from "./editor-context.ts";
import { panels } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { DIALOG, elementOf, isTextField } from "./platform.ts";
import { useCell, useContributions } from "./subscriptions.ts";
import { BarItems } from "./top-bars.tsx";

export interface ModeWithInterface extends Mode {
  /** Follows the mode buttons while the mode is active. */
  readonly Strip?: ComponentType;
  /** A dockable panel that is shown while the mode is active. */
  readonly Panel?: ComponentType;
}

export const modeStrips = defineExtensionPoint<{ readonly mode: string; readonly Body: ComponentType }>(
  "mode strips",
  (strip) => strip.mode,
);

/** Adds a mode with its `mode.<id>` command, its keys, its strip and its panel. */
export function addMode(context: PluginContext, mode: ModeWithInterface): void {
  addModeInterface(context, mode);
  context.add(modes, mode);
}

/** For a mode that was added where there is no interface. */
export function addModeInterface(
  context: PluginContext,
  mode: Pick<ModeWithInterface, "id" | "title" | "icon" | "Strip" | "Panel">,
): void {
  const { id, title, icon, Strip, Panel } = mode;
  if (Strip) context.add(modeStrips, { mode: id, Body: Strip });
  if (Panel) {
    const name = modeName(mode);
    context.add(panels, { id: name, title, icon, area: "right", mode: id, keyContext: name, Body: Panel });
  }
}

function Strip(): ReactNode {
  const { mode } = useEditor();
  const active = useCell(mode);
  const strip = useContributions(modeStrips).find((other) => other.mode === active);
  if (!strip) return <BarItems bar="strip" />;
  const name = `${mode.current?.title} tools`;
  return (
    <fieldset className="mode-strip" aria-label={name}>
      <FailureBoundary key={active} name={name} resetKey={strip.Body}>
        <strip.Body />
      </FailureBoundary>
    </fieldset>
  );
}

/** Whoever chooses a mode wants its keys next, and a panel that kept the focus would keep them too. */
function releaseFocus(): void {
  const focused = elementOf(document.activeElement);
  if (focused && !focused.closest(`[data-key-context=${VIEWPORT_CONTEXT}], ${DIALOG}`)) focused.blur();
}

export function ModeBar(): ReactNode {
  const { mode: active } = useEditor();
  // A mode also changes when its plugin reloads, which must not interrupt someone who is typing.
  useEffect(() => active.subscribe(() => isTextField(document.activeElement) || releaseFocus()), [active]);
  return (
    <div
      className="bar mode-bar"
      role="toolbar"
      aria-label="Modes and tools"
      data-key-context={VIEWPORT_CONTEXT}
    >
      <div onMouseDownCapture={releaseFocus}>
        <Segmented label="Mode" className="modes">
          {useContributions(modes).map((mode) => (
            <CommandButton key={mode.id} command={modeName(mode)} icon={mode.icon} label={mode.title} />
          ))}
        </Segmented>
      </div>
      <span className="bar-divider" />
      <Strip />
      <BarItems bar="tools" />
    </div>
  );
}
