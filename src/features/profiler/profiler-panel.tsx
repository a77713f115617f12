import { type ReactNode, useEffect, useState } from "react";
import { CommandButton, EmptyState, useCell, useEditor } from "../../ui/index.ts";
import { sceneSurface } from "../viewport/editor.tsx";
import { Memory, PassTable } from "./figures.tsx";
import { FrameGraph } from "./frame-graph.tsx";
import { heatMapWanted, toggleHeatMap } from "./heat-map.ts";
import { HEAT_COLORS, overdrawPass } from "./overdraw-pass.ts";
import "./profiler.css";
import { type Report, startProfiling } from "./profiling.ts";

/** The scene view shows the heat map for as long as its legend is mounted. */
function HeatMap(): ReactNode {
  const editor = useEditor();
  useEffect(() => editor.service(sceneSurface).requestPass(overdrawPass.id), [editor]);
  return (
    <>
      <ol className="profiler-legend" aria-label="Surfaces on a pixel">
        {HEAT_COLORS.map((color, layers) => (
          <li key={color}>
            <span style={{ background: color }} />
            {layers === HEAT_COLORS.length - 1 ? `${layers}+` : layers}
          </li>
        ))}
      </ol>
      <span className="ellipsis">surfaces on a pixel</span>
    </>
  );
}

function Figures(): ReactNode {
  const editor = useEditor();
  const [report, setReport] = useState<Report>();
  useEffect(() => startProfiling(editor, setReport), [editor]);
  if (!report) {
    return (
      <EmptyState icon="profiler" title="No frame yet">
        Frames are measured as the scene view draws them. Move the camera or edit the scene.
      </EmptyState>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus
    <div className="profiler" tabIndex={0}>
      <PassTable passes={report.passes} />
      <div className="profiler-side">
        <FrameGraph frames={report.frames} />
        <Memory report={report} />
        {!report.hasGpuTimer && <p>This browser does not offer GPU timers.</p>}
      </div>
    </div>
  );
}

export default function ProfilerPanel(): ReactNode {
  const showsHeat = useCell(useEditor().service(heatMapWanted));
  return (
    <>
      <div className="panel-toolbar profiler-toolbar">
        <CommandButton command={toggleHeatMap.id} icon="overdraw" label="Overdraw" />
        {showsHeat ? (
          <HeatMap />
        ) : (
          <span className="ellipsis">An idle view draws no frames. Move the camera to measure more.</span>
        )}
      </div>
      <Figures />
    </>
  );
}
