import {
  type DockviewApi,
  DockviewReact,
  type DockviewTheme,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from "dockview-react";
import {
  createContext,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { Editor } from "../editor/index.ts";
import { dockPanels } from "./dock-layout.ts";
import { useEditor } from "./editor-context.ts";
import { type Panel, panels } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { keyInputOf } from "./keyboard.ts";
import { useContributions } from "./subscriptions.ts";

const THEME: DockviewTheme = { name: "plinth", className: "dock-theme", colorScheme: "dark", gap: 4 };

/** Dockview mounts panels in a later render than its own, so they say when they are there. */
const ReportMounted = createContext<() => void>(() => undefined);

function usePanel(id: string): Panel | undefined {
  return useContributions(panels).find((panel) => panel.id === id);
}

/** Counts the times that a panel was docked somewhere else. */
function useMoves(dock: DockviewApi): number {
  const [moves, setMoves] = useState(0);
  useEffect(() => {
    const listener = dock.onDidMovePanel(() => setMoves((count) => count + 1));
    return () => listener.dispose();
  }, [dock]);
  return moves;
}

function PanelBody({ api, containerApi }: IDockviewPanelProps): ReactNode {
  const panel = usePanel(api.id);
  const subscribe = useCallback(
    (notify: () => void) => {
      const listener = api.onDidVisibilityChange(notify);
      return () => listener.dispose();
    },
    [api],
  );
  const visible = useSyncExternalStore(subscribe, () => api.isVisible);
  // Docking moves elements, which silently resets their scrolling, so virtualised lists have to start afresh.
  const moves = useMoves(containerApi);
  const reportMounted = useContext(ReportMounted);
  useEffect(reportMounted, [reportMounted]);
  // A covered panel costs nothing. The scene stays, because its canvas holds everything on the GPU.
  if (!panel || (!visible && panel.area !== "centre")) return null;
  return (
    <div className="panel" data-panel={panel.id}>
      <FailureBoundary name={panel.title}>
        <panel.Body key={panel.area === "centre" ? 0 : moves} />
      </FailureBoundary>
    </div>
  );
}

function PanelTab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const panel = usePanel(api.id);
  return panel?.Tab ? <panel.Tab /> : <span className="panel-title">{panel?.title}</span>;
}

const COMPONENTS = { panel: PanelBody };

/** Dockview closes a focused tab on Delete, and nothing would bring the panel back. The keymap gets the key. */
function keepPanelsOpen(editor: Editor, event: KeyboardEvent): void {
  const closes = event.key === "Delete" || event.key === "Backspace";
  if (!closes || !(event.target as Element).matches(".dv-tab")) return;
  event.stopPropagation();
  editor.input.keyDown(keyInputOf(event.nativeEvent));
}

export const Dock = memo(function Dock({ onMounted }: { onMounted(): void }): ReactNode {
  const editor = useEditor();
  const all = useContributions(panels);
  const frame = useRef<HTMLDivElement>(null);
  const [api, setApi] = useState<DockviewApi>();
  useEffect(() => {
    if (!api || !frame.current) return;
    api.layout(frame.current.clientWidth, frame.current.clientHeight);
    dockPanels(api, all);
    if (all.length === 0) onMounted();
  }, [api, all, onMounted]);
  return (
    <main ref={frame} className="dock" onKeyDownCapture={(event) => keepPanelsOpen(editor, event)}>
      <ReportMounted value={onMounted}>
        <DockviewReact
          theme={THEME}
          components={COMPONENTS}
          defaultTabComponent={PanelTab}
          disableFloatingGroups
          disableTabsOverflowList
          onReady={(event) => setApi(event.api)}
        />
      </ReportMounted>
    </main>
  );
});
