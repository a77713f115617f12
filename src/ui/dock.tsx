import {
  type DockviewApi,
  DockviewReact,
  type DockviewTheme,
  type IWatermarkPanelProps,
} from "dockview-react";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { currentLayout } from "./current-layout.ts";
import { DockPanel, ReportMounted } from "./dock-panel.tsx";
import { DOCK_GAP } from "./dock-sizes.ts";
import { DockActions, DockTab } from "./dock-tab.tsx";
import { useEditor } from "./editor-context.ts";
import { EmptyState } from "./empty-state.tsx";

const THEME: DockviewTheme = { name: "plinth", className: "dock-theme", gap: DOCK_GAP };
const COMPONENTS = { panel: DockPanel };

function NoPanels({ group }: IWatermarkPanelProps): ReactNode {
  // An empty group is only keeping a place.
  if (group) return null;
  return (
    <EmptyState icon="layout" title="No panel is docked">
      The Window menu brings panels back, and resets the layout.
    </EmptyState>
  );
}

export const Dock = memo(function Dock({ onMounted }: { onMounted(): void }): ReactNode {
  const editor = useEditor();
  const layout = editor.service(currentLayout);
  const frame = useRef<HTMLDivElement>(null);
  const [api, setApi] = useState<DockviewApi>();
  useEffect(() => {
    if (!api || !frame.current) return;
    api.layout(frame.current.clientWidth, frame.current.clientHeight);
    void layout.start(api).then(() => api.panels.length === 0 && onMounted());
  }, [api, layout, onMounted]);
  return (
    <main ref={frame} className="dock">
      <ReportMounted value={onMounted}>
        <DockviewReact
          theme={THEME}
          components={COMPONENTS}
          defaultTabComponent={DockTab}
          rightHeaderActionsComponent={DockActions}
          watermarkComponent={NoPanels}
          floatingGroupBounds="boundedWithinViewport"
          floatingGroupDragHandle="tabbar"
          popoutUrl="/popout.html"
          disableTabsOverflowList
          onReady={(event) => setApi(event.api)}
        />
      </ReportMounted>
    </main>
  );
});
