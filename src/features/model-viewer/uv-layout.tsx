import { type ReactNode, useEffect, useRef } from "react";
import { Box2, type BufferGeometry, Vector2 } from "three";
import { EmptyState, type PreviewWorld, useRestyling, useSignal, useSize, windowOf } from "../../ui/index.ts";
import { placedParts } from "./placed-parts.ts";

const MARGIN = 12;

function trianglesOf({ index, attributes: { uv } }: BufferGeometry): Vector2[] {
  if (!uv) return [];
  return Array.from({ length: (index ?? uv).count }, (_, corner) => {
    const vertex = index ? index.getX(corner) : corner;
    return new Vector2(uv.getX(vertex), uv.getY(vertex));
  });
}

/** With v downwards, as glTF has it, and room for whatever lies outside the unit square. */
function paint(canvas: HTMLCanvasElement, corners: readonly Vector2[]): void {
  const view = windowOf(canvas);
  const ratio = view.devicePixelRatio;
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const bounds = new Box2().setFromPoints([new Vector2(0, 0), new Vector2(1, 1), ...corners]);
  const [size, centre] = [bounds.getSize(new Vector2()), bounds.getCenter(new Vector2())];
  const scale = Math.min((width - 2 * MARGIN) / size.x, (height - 2 * MARGIN) / size.y);
  const place = ({ x, y }: Vector2): [number, number] => [
    width / 2 + (x - centre.x) * scale,
    height / 2 + (y - centre.y) * scale,
  ];
  const style = view.getComputedStyle(canvas);
  context.scale(ratio, ratio);
  context.fillStyle = style.getPropertyValue("--raised");
  context.fillRect(...place(new Vector2(0, 0)), scale, scale);
  context.strokeStyle = style.getPropertyValue("--accent");
  context.lineWidth = 0.75;
  context.lineJoin = "round";
  corners.forEach((corner, index) => {
    if (index % 3 === 0) context.moveTo(...place(corners[index + 2] ?? corner));
    context.lineTo(...place(corner));
  });
  context.stroke();
}

function Picture({ geometries }: { readonly geometries: readonly BufferGeometry[] }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(canvas);
  useRestyling(canvas);
  useEffect(() => {
    if (canvas.current && width > 0) paint(canvas.current, geometries.flatMap(trianglesOf));
  });
  return <canvas ref={canvas} className="uv-layout" role="img" aria-label="UV layout" />;
}

export function UvLayout({ preview }: { readonly preview: PreviewWorld }): ReactNode {
  useSignal(preview.scene.changed);
  const geometries = [...new Set(placedParts(preview.scene).map(({ geometry }) => geometry))].filter((one) =>
    one.hasAttribute("uv"),
  );
  if (geometries.length > 0) return <Picture geometries={geometries} />;
  return (
    <EmptyState icon="image" title="No texture coordinates">
      Unwrap the model where it was made, and export it again.
    </EmptyState>
  );
}
