import type { ReactNode } from "react";
import { menuItems } from "../../editor/index.ts";
import { Cell, definePlugin } from "../../plugin/index.ts";
import {
  Button,
  barItems,
  CommandButton,
  defineTool,
  EmptyState,
  Icon,
  tools,
  useCell,
  useEditor,
} from "../../ui/index.ts";
import "./plugins.css";
import { PLUGINS_FOLDER, type PluginStatus, projectPlugins } from "./project-plugins.ts";

const TOOL = "plugins";

function describe({ active, off, error }: PluginStatus): string {
  if (off) return "Unloaded";
  if (!active) return "Not loaded";
  return error === undefined ? "Loaded" : "The last good version is running";
}

function PluginRow({ status }: { readonly status: PluginStatus }): ReactNode {
  const editor = useEditor();
  const { name, active, error, inputs } = status;
  const files = inputs.filter((path) => path.startsWith(`${PLUGINS_FOLDER}/${name}/`));
  return (
    <li aria-label={name}>
      <header>
        <Icon
          name={error === undefined ? "component" : "error"}
          tint={error ? "amber" : active ? "green" : undefined}
        />
        <strong className="ellipsis">{name}</strong>
        <span className="settings-note">{describe(status)}</span>
        <CommandButton command="plugin.load" args={{ name }} label={active ? "Reload" : "Load"} />
        {active && <CommandButton command="plugin.unload" args={{ name }} label="Unload" />}
      </header>
      {error !== undefined && <p className="problem markable">{error}</p>}
      <div className="plugin-files">
        {files.map((path) => (
          <Button
            key={path}
            icon="file"
            tone="quiet"
            label={path.split("/").slice(2).join("/")}
            onClick={() => void editor.invoke("asset.open", { path })}
          />
        ))}
      </div>
    </li>
  );
}

const NONE_WITHHELD = new Cell<readonly string[]>([]);

function useWithheld(): readonly string[] {
  return useCell(useEditor().host.code?.withheld ?? NONE_WITHHELD);
}

function PluginList(): ReactNode {
  const editor = useEditor();
  const statuses = useCell(editor.service(projectPlugins).statuses);
  const withheld = useWithheld();
  const trust = async (): Promise<void> => {
    if (await editor.host.code?.askToTrust?.()) await editor.service(projectPlugins).sync();
  };
  if (withheld.length > 0) {
    return (
      <EmptyState icon="lock" title="This project's code is not trusted">
        <p>{`This code is off, and its data is kept: ${withheld.join(", ")}.`}</p>
        <Button
          label="Trust…"
          onClick={() => void trust().catch((error: unknown) => editor.log.failure(error))}
        />
      </EmptyState>
    );
  }
  if (!editor.host.code) {
    return (
      <EmptyState icon="lock" title="Safe mode">
        None of the project's code runs, and the data of its plugins is kept. To run it, start Plinth on the
        folder without --safe.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="panel-toolbar">
        <CommandButton command="plugin.new" icon="plus" label="New Plugin…" />
      </div>
      {statuses.length === 0 ? (
        <EmptyState icon="component" title="No plugins">
          New Plugin writes a working one to change. Packages go under "plugins" in plinth.json.
        </EmptyState>
      ) : (
        <ul className="plugin-list">
          {statuses.map((status) => (
            <PluginRow key={status.name} status={status} />
          ))}
        </ul>
      )}
    </>
  );
}

/** Without it, a missing mode or panel would be a riddle. */
function SafeModeChip(): ReactNode {
  const isOff = useWithheld().length > 0;
  if (useEditor().host.code && !isOff) return null;
  return (
    <CommandButton
      command="tool.open"
      args={{ id: TOOL }}
      icon="lock"
      label="Safe mode"
      title="The project's plugins are off"
    />
  );
}

export const pluginEditor = definePlugin({
  id: "plugins/editor",
  requires: ["plugins/commands", "tools/editor"],
  activate(context) {
    context.add(
      tools,
      defineTool({
        id: TOOL,
        title: "Plugins",
        icon: "component",
        single: true,
        floating: { width: 520, height: 340 },
        windows: [{ id: "list", Body: PluginList }],
      }),
    );
    context.add(barItems, { id: "safe mode", bar: "menu-end", Body: SafeModeChip });
    context.add(menuItems, {
      menu: "tools",
      group: "8 plugins",
      command: "tool.open",
      args: { id: TOOL },
      label: "Plugins…",
      icon: "component",
    });
  },
});
