import type { IDockviewPanelProps } from "dockview-react";
import {
  createContext,
  type KeyboardEvent,
  type ReactNode,
  Suspense,
  useContext,
  useEffect,
  useRef,
} from "react";
import { chordOf, TOOL_CONTEXT } from "../editor/index.ts";
import { keyOf, useDockItem, useDockValue, useDockWindow, useMoves } from "./dock-hooks.ts";
import { type DockItem, ItemBody } from "./dock-items.tsx";
import { docking } from "./docking.ts";
import { useEditor } from "./editor-context.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { keyInputOf } from "./keyboard.ts";
import { metrics } from "./metrics.ts";
import { isTextField } from "./platform.ts";
import { useCell, useDerived } from "./subscriptions.ts";
import { WindowContext } from "./window-context.ts";

/** Dockview mounts panels in a later render than its own, so they say when they are there. */
export const ReportMounted = createContext<() => void>(() => undefined);

/** Saving makes a field let go of the focus, so that it commits. In a tool, typing goes on afterwards. */
function keepTyping({ nativeEvent, target }: KeyboardEvent): void {
  if (chordOf(keyInputOf(nativeEvent)) !== "Mod+S" || !isTextField(target)) return;
  const stop = new AbortController();
  target.addEventListener("blur", () => queueMicrotask(() => target.focus()), { signal: stop.signal });
  setTimeout(() => stop.abort());
}

interface PanelFrameProps extends Pick<IDockviewPanelProps, "api"> {
  readonly item: DockItem;
  readonly children: ReactNode;
}

function PanelFrame({ api, item, children }: PanelFrameProps): ReactNode {
  const { focusRequest } = useEditor().service(docking);
  const element = useRef<HTMLDivElement>(null);
  const wantsFocus = useDerived([focusRequest], () => focusRequest.value === item.id);
  useEffect(() => {
    const panel = element.current;
    if (!wantsFocus || !panel) return;
    focusRequest.set(undefined);
    if (panel.contains(panel.ownerDocument.activeElement)) return;
    (panel.querySelector<HTMLElement>("[data-first-focus]") ?? panel).focus({ preventScroll: true });
  }, [wantsFocus, focusRequest]);
  const onKeyDown = (event: KeyboardEvent): void => {
    // A script or a mode may have made another panel the active one, and a key is meant for this one.
    if (!api.isActive) api.setActive();
    if (item.owner) keepTyping(event);
  };
  return (
    <div className="panel-frame" onKeyDownCapture={onKeyDown} data-key-context={item.owner && TOOL_CONTEXT}>
      <div
        ref={element}
        className="panel"
        data-panel={item.id}
        data-key-context={item.keyContext}
        // A click anywhere in it must bring its keys into force.
        tabIndex={item.keyContext === undefined ? undefined : -1}
      >
        {children}
      </div>
    </div>
  );
}

export function DockPanel({ api, containerApi }: IDockviewPanelProps): ReactNode {
  const item = useDockItem(api.id);
  const visible = useDockValue(api.onDidVisibilityChange, () => api.isVisible);
  const view = useDockWindow(api);
  // Docking moves elements, which silently resets their scrolling, so virtualised lists have to start afresh.
  const moves = useMoves(containerApi);
  // They have measured their rows too.
  const { scale, spacing } = useCell(metrics);
  const reportMounted = useContext(ReportMounted);
  useEffect(reportMounted, [reportMounted]);
  if (!item) return null;
  // A covered panel costs nothing, and a covered preview holds no GPU context. The scene and editors stay.
  const lasts = item.area === "centre" && !item.owner?.preview;
  if (!visible && !lasts) return null;
  return (
    <WindowContext value={view}>
      <PanelFrame api={api} item={item}>
        <FailureBoundary key={keyOf(item)} name={item.title}>
          <Suspense>
            <ItemBody
              item={item}
              key={`${keyOf(view)} ${item.area === "centre" ? 0 : `${moves} ${scale} ${spacing}`}`}
            />
          </Suspense>
        </FailureBoundary>
      </PanelFrame>
    </WindowContext>
  );
}
