import { type ReactNode, useEffect, useState } from "react";
import type { Editor, SceneEdit } from "../../editor/index.ts";
import { Button, CommandButton, Icon, useCell, useDerived, useEditor, useSignal } from "../../ui/index.ts";
import { NodeFields, PanelSection } from "../brush/editor.tsx";
import { baking, NAVMESH_PATH, navmeshIn } from "./baking.ts";
import { pathProbe } from "./path-probe.ts";
import { BAKE_FIELDS, type BakeSettings, Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { type NavmeshStatus, statusOf } from "./status.ts";
import { storedTiles } from "./tile.ts";
import { chosenTool } from "./tools.ts";
import "./navmesh.css";

const NODES_AT_ONCE = 1500;
const PAUSE_MILLISECONDS = 100;

const NOTICES: Record<NavmeshStatus, readonly [icon: string, text: string]> = {
  unbaked: ["info", "Not baked yet. Bake it from the scene's static colliders."],
  checking: ["info", "Checking for changes…"],
  stale: ["warning", "Stale: the scene or the settings have changed since the bake."],
  fresh: ["check", "Up to date."],
};

/** It looks only when the scene is at rest, so that a drag, a stroke and a run pay nothing for it. */
function useStatus(editor: Editor): NavmeshStatus {
  const [status, setStatus] = useState<NavmeshStatus>("checking");
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const lookAfter = (pause: number): void => {
      timer ??= setTimeout(look, pause);
    };
    const look = (): void => {
      timer = undefined;
      const { document, scene } = editor.tab;
      if (document.openTransaction || editor.running.value) {
        lookAfter(PAUSE_MILLISECONDS);
        return;
      }
      const found = statusOf(scene, NODES_AT_ONCE);
      setStatus(found);
      if (found === "checking") lookAfter(0);
    };
    const stops = [editor.sceneChanged, editor.tabs.active].map((signal) =>
      signal.subscribe(() => lookAfter(0)),
    );
    lookAfter(0);
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [editor]);
  return status;
}

/** The stored component, which is the same object until it is edited. */
function useNavmesh(editor: Editor): ReturnType<typeof valuesOn<typeof Navmesh.fields>> {
  useDerived(
    [editor.sceneChanged, editor.tabs.active],
    () => navmeshNodeOf(editor.tab.scene)?.record.components,
  );
  return valuesOn(navmeshNodeOf(editor.tab.scene), Navmesh);
}

function Notice({ icon, children }: { readonly icon: string; readonly children: string }): ReactNode {
  return (
    <p className={`navmesh-notice navmesh-${icon}`} role="status">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

function BakeSection(): ReactNode {
  const editor = useEditor();
  const bakes = editor.service(baking);
  const [progress, report, status] = [useCell(bakes.progress), useCell(bakes.lastReport), useStatus(editor)];
  useSignal(editor.project.blocks.changed);
  const { scene } = editor.tab;
  const { tiles, unreadable, unsound } = storedTiles(scene.assets, useNavmesh(editor).tiles);
  const polygons = tiles.reduce((sum, tile) => sum + tile.polygons.length, 0);
  const [fault] = [...unreadable, ...unsound];
  const [icon, text] = NOTICES[status];
  const size = `${polygons.toLocaleString("en")} polygons in ${tiles.length} ${tiles.length === 1 ? "tile" : "tiles"}.`;
  const warnings = report?.scene === scene && status === "fresh" ? report.warnings : [];
  return (
    <PanelSection title="Navmesh" actions={<CommandButton command="navmesh.show" icon="eye" tone="quiet" />}>
      {fault ? (
        <Notice icon="error">{fault}</Notice>
      ) : (
        <Notice icon={icon}>{status === "fresh" ? `${text} ${size}` : text}</Notice>
      )}
      {[...new Set(warnings)].map((warning) => (
        <Notice key={warning} icon="warning">
          {warning}
        </Notice>
      ))}
      <div className="mode-actions navmesh-bake">
        {progress === undefined ? (
          <CommandButton command="navmesh.bake" icon="navmesh" label="Bake" />
        ) : (
          <>
            <progress value={progress} aria-label="Bake" />
            <CommandButton command="navmesh.cancel" label="Cancel" />
          </>
        )}
      </div>
    </PanelSection>
  );
}

function SettingsSection(): ReactNode {
  const editor = useEditor();
  const { tiles: _, bakedFrom: __, ...settings } = useNavmesh(editor);
  const write = (edit: SceneEdit, chosen: BakeSettings): void => {
    const { scene } = editor.tab;
    const id = navmeshIn(edit, scene);
    const stored = valuesOn(scene.node(id), Navmesh);
    for (const name of Object.keys(BAKE_FIELDS) as (keyof BakeSettings)[])
      if (chosen[name] !== stored[name]) edit.set(id, `${NAVMESH_PATH}.${name}`, chosen[name]);
  };
  return (
    <PanelSection title="Bake For">
      <NodeFields label="Change navmesh settings" fields={BAKE_FIELDS} value={settings} write={write} />
    </PanelSection>
  );
}

function ToolSection(): ReactNode {
  const editor = useEditor();
  const probe = editor.service(pathProbe);
  const [tool, probed] = [useCell(editor.service(chosenTool)), useCell(probe.shown)];
  return (
    <PanelSection title={tool.title}>
      <p className="mode-note">{tool.note}</p>
      {probed && (
        <div className="mode-actions navmesh-probe">
          <output aria-label="Tested path">Path: {probed.summary}</output>
          <Button label="Clear" onClick={() => probe.clear()} />
        </div>
      )}
    </PanelSection>
  );
}

export function NavmeshPanel(): ReactNode {
  return (
    <div className="mode-panel navmesh-panel">
      <BakeSection />
      <SettingsSection />
      <ToolSection />
    </div>
  );
}
