import { IconDeviceGamepad2 } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { z } from "zod";
import { commands, defineCommand, type Editor, menuItems, whileEditing } from "../../editor/index.ts";
import { type Dispose, definePlugin } from "../../plugin/index.ts";
import { docking, icons, MenuButton, panels, useCell, useEditor } from "../../ui/index.ts";
import { ASPECTS, type Aspect, gameView } from "./game-view.ts";
import "./play.css";

export { gameView };

const PANEL = "game";
const ASPECT_NAMES = Object.keys(ASPECTS) as [Aspect, ...Aspect[]];

const setAspect = defineCommand({
  id: "game.aspect",
  title: "Game Aspect",
  args: z.strictObject({ aspect: z.enum(ASPECT_NAMES) }),
  checked: (editor, { aspect }) => editor.service(gameView).aspect.value === aspect,
  run: ({ editor }, { aspect }) => editor.service(gameView).aspect.set(aspect),
});

function GamePanel(): ReactNode {
  const view = useEditor().service(gameView);
  const screen = useRef<HTMLDivElement>(null);
  const [aspect, hasCamera] = [useCell(view.aspect), useCell(view.hasCamera)];
  const isStarting = useCell(view.isStarting);
  useEffect(() => view.attach(screen.current as HTMLElement), [view]);
  return (
    <div className="game">
      <div
        ref={screen}
        className="game-screen"
        role="application"
        aria-label="Game view"
        data-first-focus
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the game takes keys, so it must take the focus
        tabIndex={0}
      />
      <div className="game-bar">
        <MenuButton menu="game-aspect" label={aspect} icon="maximise" />
      </div>
      {!hasCamera && !isStarting && (
        <p className="game-hint">
          The scene has no camera, so this is the scene view's. Create a Camera, or use Play From Here.
        </p>
      )}
    </div>
  );
}

/** Brings the game to the front for as long as it is played. */
function showWhilePlaying(editor: Editor): Dispose {
  let coversScene = false;
  return editor.service(gameView).playing.subscribe((run) => {
    const dock = editor.service(docking);
    if (run) {
      const wasShown = !dock.isCovered("scene");
      dock.show(PANEL, { focus: true });
      coversScene = wasShown && dock.isCovered("scene");
    } else if (coversScene && !dock.isCovered(PANEL)) dock.show("scene", { focus: true });
  });
}

export const playEditor = definePlugin({
  id: "play/editor",
  requires: ["play/commands", "viewport/editor", "cameras/schema", "cameras-2d/schema", "audio/schema"],
  activate(context) {
    context.add(icons, { name: "game", Svg: IconDeviceGamepad2 });
    context.add(panels, { id: PANEL, title: "Game", icon: "game", area: "centre", Body: GamePanel });
    context.add(commands, setAspect);
    for (const aspect of ASPECT_NAMES)
      context.add(menuItems, {
        menu: "game-aspect",
        group: "",
        command: setAspect.id,
        args: { aspect },
        label: aspect,
      });
    whileEditing(context, showWhilePlaying);
  },
});
