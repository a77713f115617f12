// glTF has no material that lays one texture over another. So texture paint is exported as a skin of its own: the
// painted triangles, cut along the tiles and lifted by a hair, with all pages in one image.
import { Box2, Triangle, Vector2, Vector3 } from "three";
import type { Bitmap } from "../../scene/index.ts";
import type { Page } from "./page-table.ts";
import { areaOf, type Projection, TILE_SIDE } from "./projection.ts";
import { triangleAt } from "./surface.ts";
import type { TileImage } from "./tile-block.ts";

/** In metres. A depth buffer of 24 bits tells this apart at some tens of metres. */
const LIFT = 0.002;

export interface Decal {
  readonly positions: number[];
  readonly normals: number[];
  readonly uvs: number[];
  readonly atlas: Bitmap;
}

/** The part of a polygon on which `beyond` is not above zero. */
function cut(polygon: readonly Vector3[], beyond: (point: Vector3) => number): Vector3[] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length] as Vector3;
    const [here, there] = [beyond(from), beyond(to)];
    const crossing = here * there < 0 ? [from.clone().lerp(to, here / (here - there))] : [];
    return here <= 0 ? [from, ...crossing] : crossing;
  });
}

/** The rectangle of a page that has paint, with the bare texels around it that it fades into. */
function paintedArea({ tile, layer }: Page): Box2 {
  const [image, whole, area, point] = [
    tile.images[layer] as TileImage,
    areaOf(tile),
    new Box2(),
    new Vector2(),
  ];
  for (let texel = 0; texel * 4 < image.length; texel++)
    if (image[texel * 4 + 3] !== 0)
      area.expandByPoint(point.set(texel % TILE_SIDE, Math.floor(texel / TILE_SIDE)));
  return area.expandByScalar(1).translate(whole.min).intersect(whole);
}

function cutTo({ min, max }: Box2, { a, b, c }: Triangle): Vector3[] {
  const sides: ((point: Vector3) => number)[] = [
    ({ x }) => min.x - x,
    ({ x }) => x - max.x,
    ({ y }) => min.y - y,
    ({ y }) => y - max.y,
  ];
  return sides.reduce(cut, [a, b, c]);
}

/** glTF's colours are not multiplied by alpha, so a bare texel takes a neighbour's, or filtering would darken the rim. */
function copyPage(image: TileImage, atlas: Bitmap, corner: Vector2): void {
  const steps = [0, -1, 1].flatMap((down) => [0, -1, 1].map((across) => (down * TILE_SIDE + across) * 4));
  for (let at = 0; at < image.length; at += 4) {
    const step = steps.find((other) => image[at + other + 3]);
    if (step === undefined) continue;
    const to =
      ((corner.y + Math.floor(at / 4 / TILE_SIDE)) * atlas.width + corner.x + ((at / 4) % TILE_SIDE)) * 4;
    for (let channel = 0; channel < 3; channel++)
      atlas.pixels[to + channel] = Math.round(
        ((image[at + step + channel] as number) * 255) / (image[at + step + 3] as number),
      );
    atlas.pixels[to + 3] = image[at + 3] as number;
  }
}

/** `scale` is the node's in the world. */
export function decalOf(projection: Projection, pages: readonly Page[], scale: Vector3): Decal {
  const columns = Math.ceil(Math.sqrt(pages.length));
  const [width, height] = [columns * TILE_SIDE, Math.ceil(pages.length / columns) * TILE_SIDE];
  const decal: Decal = {
    positions: [],
    normals: [],
    uvs: [],
    atlas: { width, height, pixels: new Uint8Array(width * height * 4) },
  };
  pages.forEach((page, index) => {
    const { tile, layer } = page;
    const corner = new Vector2(index % columns, Math.floor(index / columns)).multiplyScalar(TILE_SIDE);
    const [area, toAtlas] = [paintedArea(page), corner.clone().addScalar(0.5).sub(areaOf(tile).min)];
    copyPage(tile.images[layer] as TileImage, decal.atlas, corner);
    for (const [triangle, its] of tile.layerByTriangle) {
      if (its !== layer) continue;
      for (const { point, normal } of pieceOf(projection, triangle, area)) {
        decal.uvs.push((point.x + toAtlas.x) / width, (point.y + toAtlas.y) / height);
        const lift = normal.clone().divide(scale).normalize().divide(scale).multiplyScalar(LIFT);
        decal.positions.push(...projection.unproject(tile.side, point.clone()).add(lift));
        decal.normals.push(...normal);
      }
    }
  });
  return decal;
}

/** The corners of the triangles that are left of one within an area, as projected. */
function pieceOf(
  { points, surface }: Projection,
  index: number,
  area: Box2,
): { point: Vector3; normal: Vector3 }[] {
  const [projected, { a, b, c }] = [
    triangleAt(points, index, new Triangle()),
    triangleAt(surface.normals, index, new Triangle()),
  ];
  const flat = triangleAt(surface.positions, index, new Triangle()).getNormal(new Vector3());
  const corners = cutTo(area, projected).map((point) => {
    const normal = projected.getInterpolation(point, a, b, c, new Vector3());
    return { point, normal: normal && normal.lengthSq() > 1e-6 ? normal.normalize() : flat };
  });
  if (flat.dot(surface.facingOf(index, new Vector3())) < 0) corners.reverse();
  return corners.slice(2).flatMap((_, fan) => [...corners.slice(0, 1), ...corners.slice(fan + 1, fan + 3)]);
}
