import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Rectangle } from "../../editor/index.ts";
import { isWithin, type SceneNode } from "../../scene/index.ts";
import {
  Button,
  Caret,
  CommandButton,
  Dropdown,
  EmptyState,
  MenuButton,
  MenuOption,
  Playhead,
  Segmented,
  TimeRuler,
  TransportControls,
  takeTransportKey,
  timeStyle,
  useCell,
  useEditor,
  useSignal,
  useTimeWheel,
  useTransportClock,
  ZoomControls,
} from "../../ui/index.ts";
import { animatablePaths, describePath } from "./animatable.ts";
import "./animation.css";
import { CurveView } from "./curve-view.tsx";
import { DopeSheet, type SheetProps } from "./dope-sheet.tsx";
import { takeKeyAction } from "./key-actions.ts";
import { KeyDetails } from "./key-details.tsx";
import { pressBox } from "./key-drags.ts";
import { MOST_LISTED } from "./name-editors.tsx";
import type { OpenClip } from "./open-clip.ts";
import { type PanelState, panelState } from "./panel-state.ts";
import { clipNamesOf } from "./playable-clips.ts";

const ORIGINS = {
  inline: "It is kept in this scene",
  file: "It is a file, which is saved at each step",
  model: "It belongs to the model. An edit makes a copy",
  prefab: "It belongs to a prefab. An edit makes a copy",
};

function ClipChooser({ clip: { tab, root, name, origin } }: { readonly clip: OpenClip }): ReactNode {
  const editor = useEditor();
  const names = clipNamesOf(tab.scene, root);
  const open = (clip: string | undefined): unknown =>
    clip !== undefined && editor.invoke("animation.open", { id: root.id, clip });
  const look = {
    icon: origin === "model" ? "model" : "clip",
    label: name,
    className: "clip-chooser",
    "aria-label": "Clip",
    "data-tip": `A clip of ${root.label}`,
    "data-tip-note": ORIGINS[origin],
  };
  const search = (): unknown =>
    editor.dialogs
      ?.pick({ title: `Clips of ${root.label}`, items: names, empty: "No clip has that name" })
      .then(open);
  return names.length > MOST_LISTED ? (
    <Button {...look} onClick={search}>
      <Caret />
    </Button>
  ) : (
    <Dropdown
      {...look}
      options={() =>
        names.map((one) => (
          <MenuOption key={one} label={one} checked={one === name} onSelect={() => open(one)} />
        ))
      }
    >
      <Caret />
    </Dropdown>
  );
}

function Toolbar({ state, clip }: { readonly state: PanelState; readonly clip: OpenClip }): ReactNode {
  const view = useCell(state.view);
  return (
    <div className="panel-toolbar clip-toolbar">
      <ClipChooser clip={clip} />
      <MenuButton menu="clip" icon="more" label="New, rename or delete a clip" iconOnly />
      <TransportControls transport={state.transport} />
      <Segmented label="Recording">
        <CommandButton command="animation.preview" icon="eye" title="Show the clip's pose in the scene" />
        <CommandButton
          command="animation.autoKey"
          icon="record"
          title="Auto-key: what you move or set becomes a key"
        />
        <CommandButton command="animation.key" icon="key-frame" title="Key the selection as it is now (K)" />
      </Segmented>
      <span className="clip-gap" />
      <Segmented label="View">
        <Button
          icon="dope-sheet"
          title="Dope sheet"
          aria-pressed={view === "sheet"}
          onClick={() => state.view.set("sheet")}
        />
        <Button
          icon="curves"
          title="Curves"
          aria-pressed={view === "curves"}
          onClick={() => state.view.set("curves")}
        />
      </Segmented>
      <ZoomControls transport={state.transport} scale={state.scale} />
    </div>
  );
}

function AddTrack({ root }: { readonly root: SceneNode }): ReactNode {
  const editor = useEditor();
  const options = (): ReactNode => {
    const { active } = editor.tab.selection;
    const node = active && isWithin(active, root) ? active : root;
    return animatablePaths(editor.registry, node.record).map((path) => (
      <MenuOption
        key={path.join(".")}
        label={`${node.label} › ${describePath(path)}`}
        onSelect={() => void editor.invoke("animation.key", { ids: [node.id], path: path.join(".") })}
      />
    ));
  };
  return (
    <Dropdown
      icon="plus"
      label="Add Track"
      tone="quiet"
      data-tip="Keys a value of the selected node"
      options={options}
    />
  );
}

function Timeline(props: SheetProps & { readonly root: SceneNode }): ReactNode {
  const { state, values, root } = props;
  const { transport, scale } = state;
  const area = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Rectangle>();
  const view = useCell(state.view);
  useTimeWheel(area, scale);
  return (
    <div
      ref={area}
      className="clip-timeline"
      role="application"
      aria-label="Keys"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys, so it must take the focus
      tabIndex={0}
      data-first-focus
      onKeyDown={(event) => {
        takeTransportKey(event, state);
        takeKeyAction(event, state);
      }}
    >
      <div
        className="clip-sheet"
        data-view={view}
        onPointerDown={(press) => {
          const target = press.target as Element;
          const isEmpty =
            press.currentTarget.contains(target) && !target.closest(".clip-top, .clip-head, .clip-heads");
          if (press.button === 0 && isEmpty) pressBox(state, press, press.currentTarget, setBox);
        }}
      >
        <div className="clip-row clip-top">
          <div className="clip-head">
            <AddTrack root={root} />
          </div>
          <TimeRuler transport={transport} scale={scale} />
        </div>
        {view === "sheet" ? <DopeSheet {...props} /> : <CurveView {...props} />}
        <div className="clip-over">
          <div className="clip-beyond" style={timeStyle(scale, values.duration)} />
          <Playhead transport={transport} scale={scale} />
        </div>
        {box && (
          <div
            className="clip-box"
            style={{
              left: box.min.x,
              top: box.min.y,
              width: box.max.x - box.min.x,
              height: box.max.y - box.min.y,
            }}
          />
        )}
      </div>
    </div>
  );
}

function NoClip({ root }: { readonly root: SceneNode | undefined }): ReactNode {
  if (!root)
    return (
      <EmptyState icon="clip" title="Nothing is selected">
        Select a model to play its clips, or any node to animate it.
      </EmptyState>
    );
  return (
    <EmptyState icon="clip" title={`${root.label} has no clips`}>
      A clip can move it and all below it, and change their fields.
      <span className="clip-first">
        <CommandButton command="animation.newClip" icon="plus" label="New Clip" />
      </span>
    </EmptyState>
  );
}

export function AnimationPanel(): ReactNode {
  const editor = useEditor();
  const state = editor.service(panelState);
  const { animating } = state;
  useEffect(() => state.use(), [state]);
  useTransportClock(state.transport);
  useSignal(animating.changed, state.scale.changed, state.file, editor.statusChanged);
  const [clip, root, chosen, isRecording] = [
    useCell(animating.clip),
    useCell(state.root),
    useCell(animating.chosen),
    useCell(animating.autoKey),
  ];
  if (useCell(editor.running))
    return (
      <EmptyState icon="clip" title="The scene is running">
        Stop it to go on with its clips.
      </EmptyState>
    );
  if (!clip) return <NoClip root={root} />;
  const { values } = clip;
  return (
    <div className="clip-panel" data-recording={isRecording || undefined}>
      <Toolbar state={state} clip={clip} />
      {values ? (
        <div className="clip-body">
          <Timeline {...{ state, values, chosen }} root={clip.root} />
          <KeyDetails {...{ state, values, chosen }} />
        </div>
      ) : (
        <EmptyState icon="clip" title={`"${clip.name}" can't be shown`}>
          It is loading, or the Animator's entry for it is empty or broken.
        </EmptyState>
      )}
    </div>
  );
}
