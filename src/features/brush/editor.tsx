import type { ComponentType, ReactNode } from "react";
import type { PluginContext } from "../../plugin/index.ts";
import {
  addModeInterface,
  CommandButton,
  PropertyGrid,
  Segmented,
  useCell,
  useEditor,
} from "../../ui/index.ts";
import { BRUSH_FIELDS, type BrushMode, brushOf } from "./commands.ts";
import "./brush.css";

export { NodeFields } from "./node-fields.tsx";

interface ModeProps {
  readonly mode: BrushMode;
}

/** One part of a mode's panel. */
export function PanelSection(props: {
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <section className="mode-section" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.actions}
      </header>
      {props.children}
    </section>
  );
}

function ToolButtons({ mode }: ModeProps): ReactNode {
  return (
    <Segmented label={`${mode.title} tool`}>
      {mode.tools.map(({ id, icon, title }) => (
        <CommandButton key={id} command={`${mode.id}.tool`} args={{ tool: id }} icon={icon} title={title} />
      ))}
    </Segmented>
  );
}

/** The chosen tool's options, and as much of the brush as it uses. */
export function ToolSettings({ mode }: ModeProps): ReactNode {
  const brush = brushOf(useEditor(), mode);
  const [tool, settings] = [useCell(brush.tool), useCell(brush.settings)];
  useCell(brush.options);
  const { uses = "all", options } = tool;
  const fields = uses === "all" ? BRUSH_FIELDS : { radius: BRUSH_FIELDS.radius };
  return (
    <PanelSection title={tool.title}>
      <p className="mode-note">
        {tool.hint}.{tool.invertedHint && ` With Shift: ${tool.invertedHint.toLowerCase()}.`}
      </p>
      {options && Object.values(options).some(({ hidden }) => !hidden) && (
        <PropertyGrid
          key={tool.id}
          fields={options}
          value={brush.optionsOf(tool)}
          onChange={(values) => brush.setOptions(tool, values)}
        />
      )}
      {uses !== "nothing" && (
        <PropertyGrid
          fields={fields}
          value={settings}
          onChange={(values) => brush.settings.set({ ...settings, ...values })}
        />
      )}
    </PanelSection>
  );
}

/** Gives a brush mode its strip of tools and its panel, which is `ToolSettings` if it brings none. */
export function addBrushInterface(context: PluginContext, mode: BrushMode, Body?: ComponentType): void {
  addModeInterface(context, {
    ...mode,
    Strip: () => <ToolButtons mode={mode} />,
    Panel: () => <div className="mode-panel">{Body ? <Body /> : <ToolSettings mode={mode} />}</div>,
  });
}
