import type { ReactNode } from "react";
import type { SectionSample } from "./frame-recorder.ts";
import type { Report } from "./profiling.ts";
import { AVERAGED_FRAMES, totalOf } from "./summary.ts";

const whole = new Intl.NumberFormat("en");

function bytesText(bytes: number): string {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function PassRow({
  pass: { name, cpu, gpu, drawCalls, triangles },
}: {
  readonly pass: SectionSample;
}): ReactNode {
  return (
    <tr>
      <th scope="row">{name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ")}</th>
      <td>{cpu.toFixed(2)}</td>
      <td>{gpu?.toFixed(2) ?? "–"}</td>
      <td>{whole.format(drawCalls)}</td>
      <td>{whole.format(triangles)}</td>
    </tr>
  );
}

export function PassTable({ passes }: Pick<Report, "passes">): ReactNode {
  const mean = `The mean of the last ${AVERAGED_FRAMES} frames`;
  return (
    <table className="profiler-passes" aria-label="Passes">
      <thead>
        <tr>
          <th>Pass</th>
          <th data-tip={mean}>CPU ms</th>
          <th data-tip={mean}>GPU ms</th>
          <th data-tip="In the last frame">Draw calls</th>
          <th data-tip="In the last frame">Triangles</th>
        </tr>
      </thead>
      <tbody>
        <PassRow pass={totalOf("Frame", passes)} />
        {passes.map((pass) => (
          <PassRow key={pass.name} pass={pass} />
        ))}
      </tbody>
    </table>
  );
}

export function Memory({
  report: { heapBytes, gpuBytes, gpuCounts },
}: {
  readonly report: Report;
}): ReactNode {
  const estimate = "An estimate for this scene, with its shadow maps and without the passes' buffers";
  return (
    <dl className="profiler-memory">
      <div>
        <dt>JS heap</dt>
        <dd>{heapBytes === undefined ? "not offered" : bytesText(heapBytes)}</dd>
      </div>
      <div>
        <dt>{`Geometries (${gpuCounts.geometries})`}</dt>
        <dd data-tip={estimate}>{bytesText(gpuBytes.geometry)}</dd>
      </div>
      <div>
        <dt>{`Textures (${gpuCounts.textures})`}</dt>
        <dd data-tip={estimate}>{bytesText(gpuBytes.textures)}</dd>
      </div>
    </dl>
  );
}
