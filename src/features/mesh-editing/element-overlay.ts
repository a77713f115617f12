import type { Vector3 } from "three";
import {
  type Editor,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Painter,
  polygonOnScreen,
  type Stroke,
} from "../../editor/index.ts";
import { edgeKey, edgeOfKey, type Face, sidesOf, topologyOf } from "../meshes/schema.ts";
import { elementEditing } from "./element-editing.ts";
import { hoveredItem } from "./element-picking.ts";
import type { Elements } from "./elements.ts";
import { KnifeGesture } from "./knife-gesture.ts";
import { MeshView } from "./mesh-view.ts";
import { OperationGesture } from "./operation-gesture.ts";

const { amber: SELECTED, text: PLAIN, accent: HOVERED, dark: DARK } = OVERLAY_COLORS;
const HIDDEN_OPACITY = 0.3;
/** Beyond this many faces, what looks at the camera counts as seen, and no ray is cast. */
const MOST_SIGHT_TESTED = 1500;

/** Paints a mesh's elements. What the mesh itself hides is faint if it is selected, and otherwise left out. */
class ElementPainter {
  private readonly facing: readonly boolean[];

  constructor(
    private readonly painter: Painter,
    private readonly view: MeshView,
  ) {
    this.facing = view.mesh.faces.map((_, face) => view.looksAtCamera(face));
  }

  all(kind: Elements["kind"]): void {
    const { view } = this;
    const edges = [...topologyOf(view.mesh).facesOfEdge.keys()].filter((edge) => this.showsEdge(edge));
    this.edges(edges, { color: PLAIN, width: kind === "edge" ? 1.5 : 1 });
    if (kind !== "vertex") return;
    for (const vertex of view.points.keys())
      if (this.showsVertex(vertex)) this.dot(view.point(vertex), 3, PLAIN);
  }

  some({ kind, items }: Elements, color: string): void {
    const { view } = this;
    if (kind === "vertex") {
      for (const vertex of items) this.dot(view.point(vertex), this.showsVertex(vertex) ? 4 : 2, color);
      return;
    }
    const faces = kind === "face" ? items : [];
    for (const seen of [false, true]) {
      const polygons = faces
        .filter((face) => this.facing[face] === seen)
        .map((face) => polygonOnScreen(view.camera, view.cornersOf(face)));
      this.painter.wash(polygons, { color, opacity: seen ? 0.34 : 0.1 });
    }
    const outlines = faces
      .flatMap((face) => sidesOf(view.mesh.faces[face] as Face))
      .map(([from, to]) => edgeKey(from, to));
    const edges = kind === "edge" ? items : [...new Set(outlines)];
    const seen = new Set(edges.filter((edge) => this.showsEdge(edge)));
    this.edges(
      edges.filter((edge) => !seen.has(edge)),
      { color, opacity: HIDDEN_OPACITY },
    );
    this.edges([...seen], { color, width: kind === "edge" ? 3 : 1.5 });
  }

  private shows(faces: readonly number[] | undefined, point: () => Vector3): boolean {
    if (this.facing.length <= MOST_SIGHT_TESTED) return this.view.shows(point());
    return faces?.some((face) => this.facing[face]) === true;
  }

  private showsVertex(vertex: number): boolean {
    return this.shows(topologyOf(this.view.mesh).facesOfVertex[vertex], () => this.view.point(vertex));
  }

  private showsEdge(edge: number): boolean {
    const { view } = this;
    const [from, to] = edgeOfKey(edge).map((vertex) => view.point(vertex)) as [Vector3, Vector3];
    // The middle of an edge that runs past the camera may be behind it.
    const [near, far] = view.camera.depthOf(from) < view.camera.depthOf(to) ? [from, to] : [to, from];
    const share = view.camera.depthOf(near) > 0 ? 0.5 : 0.95;
    return this.shows(topologyOf(view.mesh).facesOfEdge.get(edge), () => near.clone().lerp(far, share));
  }

  private edges(edges: readonly number[], stroke: Stroke): void {
    const { view } = this;
    const ends = (edge: number): Vector3[] => edgeOfKey(edge).map((vertex) => view.point(vertex));
    this.painter.segments(
      edges.flatMap((edge) => lineOnScreen(view.camera, ends(edge))),
      stroke,
    );
  }

  private dot(point: Vector3, half: number, color: string): void {
    const { x, y, inFront } = this.view.camera.toScreen(point);
    if (!inFront) return;
    for (const [reach, shade] of [
      [half + 1, DARK],
      [half, color],
    ] as const)
      this.painter.block({ min: { x: x - reach, y: y - reach }, max: { x: x + reach, y: y + reach } }, shade);
  }
}

function paintCaption({ input, tab }: Editor, painter: Painter, { caption, origin }: OperationGesture): void {
  const { x, y } = (input.pointerInside && input.pointer) || tab.camera.toScreen(origin);
  painter.label({ x: x + 18, y: y - 22 }, caption, SELECTED);
}

export const elementOverlay: Overlay = {
  id: "elements",
  layer: 30,
  paint(editor, painter) {
    const { target } = editor.service(elementEditing);
    const gesture = editor.input.gesture.value;
    if (!target) return;
    const { node, solid, elements } = target;
    const paint = new ElementPainter(painter, new MeshView(editor.tab.camera, node, solid.mesh));
    const hovered = editor.service(hoveredItem).value;
    paint.all(elements.kind);
    if (hovered !== undefined && !gesture && !elements.items.includes(hovered))
      paint.some({ kind: elements.kind, items: [hovered] }, HOVERED);
    if (gesture instanceof KnifeGesture) gesture.paint(painter);
    else paint.some(elements, SELECTED);
    if (gesture instanceof OperationGesture) paintCaption(editor, painter, gesture);
  },
};
