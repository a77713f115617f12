import { Frustum, Plane, Vector3 } from "three";
import { expect, it } from "vitest";
import { openOutdoors } from "../../../test/support/outdoors.ts";
import { seededRandom } from "../../scene/index.ts";
import { MORPH_RANGE, PATCH_CELLS, planPatches } from "./detail-levels.ts";
import { GroundTextures } from "./ground-textures.ts";

const EVERYWHERE = new Frustum(...Array.from({ length: 6 }, () => new Plane(new Vector3(0, 1, 0), 1e9)));

/** The rim of one copy of the grid, as the vertex shader places it, in pieces from one vertex to the next. */
function rimOf([left, top, step], eye, { across, down }) {
  const place = (x, z) => {
    const distance = Math.max(Math.abs(left + x * step - eye.x), Math.abs(top + z * step - eye.z), eye.y);
    const morph = Math.min(Math.max(distance / (step * PATCH_CELLS) - MORPH_RANGE[0], 0), 1);
    const along = (start, index, limit) => {
      const [fine, coarse] = [index, index - (index % 2)].map((at) => Math.min(start + at * step, limit));
      return fine + (coarse - fine) * morph;
    };
    return [along(left, x, across), along(top, z, down)];
  };
  return Array.from({ length: PATCH_CELLS }, (_, at) =>
    [0, PATCH_CELLS].flatMap((side) => [
      [place(at, side), place(at + 1, side)],
      [place(side, at), place(side, at + 1)],
    ]),
  ).flat();
}

it.each([2048, 700])("has no crack between its levels of detail, with %i cells", async (size) => {
  const ground = (await openOutdoors({ size })).ground();
  const random = seededRandom(size);
  for (let trial = 0; trial < 8; trial++) {
    const eye = new Vector3(random() * size * 1.2 - 50, random() ** 3 * 300, random() * size * 1.2 - 50);
    const { patches } = planPatches(ground, eye, EVERYWHERE);
    const uses = new Map();
    for (let at = 0; at < patches.length; at += 3) {
      for (const [from, to] of rimOf(patches.slice(at, at + 3), eye, ground)) {
        const isOnEdge = [0, 1].some((axis) => from[axis] === to[axis] && from[axis] % size === 0);
        if (!isOnEdge && `${from}` !== `${to}`)
          uses.set(`${from} ${to}`, (uses.get(`${from} ${to}`) ?? 0) + 1);
      }
    }
    expect(new Set(uses.values())).toEqual(new Set([2]));
    expect(patches.length / 3).toBeLessThan(400);
  }
});

it("sends the GPU only the rows that a stroke changed, and ends as a fresh copy would", async () => {
  const editor = await openOutdoors({ size: 512 });
  const textures = new GroundTextures(editor.ground());
  for (const { texture } of [textures.heights, textures.surface]) texture.onUpdate();
  await editor.shape("sculpt", [[0, 0]], { brush: { radius: 8 } });
  textures.show(editor.ground());
  const sent = textures.heights.texture.updateRanges.reduce((sum, { count }) => sum + count / 4, 0);
  expect(sent).toBe(15 * 15);
  for (const tool of ["noise", "paint", "holes"]) {
    await editor.shape(tool, [
      [120, -256],
      [256, 10],
    ]);
    textures.show(editor.ground());
  }
  editor.tab.document.undo();
  textures.show(editor.ground());
  const contents = ({ heights, surface, weights }) =>
    [heights, surface, ...weights].map(({ bytes }) => Buffer.from(bytes));
  const fresh = contents(new GroundTextures(editor.ground()));
  expect(contents(textures).map((bytes, index) => bytes.equals(fresh[index]))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});
