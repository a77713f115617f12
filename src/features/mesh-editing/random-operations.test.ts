import fc from "fast-check";
import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import {
  areaOf,
  areTrianglesClosed,
  cube,
  cylinder,
  expectSolid,
  expectWellFormed,
  grid,
  lPrism,
  openEdges,
  points,
  prism,
  together,
} from "../../../test/support/poly-meshes.ts";
import { UserError } from "../../plugin/index.ts";
import { centreOf, isClosed, vertexAt, volumeOf } from "../meshes/schema.ts";
import * as selection from "./element-selection.ts";
import * as operations from "./operations.ts";

const seeded = {
  seed: Number(process.env.PLINTH_SEED ?? 20261),
  numRuns: Number(process.env.PLINTH_RUNS ?? 200),
};
const MOST_FACES = 400;

const SOLIDS = [
  cube(),
  lPrism(),
  cylinder(6),
  prism(points("0,0 2,0 0,1")),
  together(cube(), cylinder(5), [1, 1, 4]),
];
const WIDENINGS = [
  selection.selectLoop,
  selection.selectRing,
  selection.growSelection,
  selection.shrinkSelection,
  selection.selectCoplanar,
  selection.selectConnected,
];

const step = fc.record({
  kind: fc.constantFrom("face", "edge", "vertex"),
  picks: fc.array(fc.nat(9999), { minLength: 1, maxLength: 5 }),
  widening: fc.option(fc.constantFrom(...WIDENINGS), { freq: 2 }),
  keepsSelection: fc.boolean(),
  amount: fc.integer({ min: -10, max: 10 }).map((tenths) => tenths / 10),
  count: fc.integer({ min: 1, max: 3 }),
});

function selectionFor({ mesh, made }, { kind, picks, widening, keepsSelection }) {
  const { items } = selection.allElements(mesh, kind);
  const picked = { kind, items: [...new Set(picks.map((pick) => items[pick % items.length]))] };
  const elements = keepsSelection && made.items.length > 0 ? made : picked;
  return widening ? widening(mesh, elements) : elements;
}

/** Through corners, the middles of sides and points within. */
function knifeThrough(mesh, { picks, count }) {
  const face = picks[0] % mesh.faces.length;
  const { corners } = mesh.faces[face];
  const path = picks.map((pick) => {
    const [corner, next] = [pick, pick + 1].map((at) => vertexAt(mesh, corners[at % corners.length]));
    return corner
      .lerp(next, (Math.floor(pick / 7) % 2) / 2)
      .lerp(centreOf(mesh, corners), (Math.floor(pick / 17) % 2) / 2);
  });
  return operations.knife(mesh, face, count === 1 ? [...path, path[0]] : path);
}

function deleteAndFill(mesh, elements) {
  let edited = operations.deleteElements(mesh, elements);
  if (!isClosed(mesh)) return edited;
  while (!isClosed(edited.mesh)) edited = operations.fill(edited.mesh, openEdges(edited.mesh));
  return edited;
}

const everyFace = (mesh) => selection.allElements(mesh, "face");
const twoFaces = (mesh, { picks }) => ({
  kind: "face",
  items: [...new Set(picks.slice(0, 2).map((pick) => pick % mesh.faces.length))],
});

const EDITS = {
  extrude: (mesh, elements, { amount }) => operations.extrude(mesh, elements, { distance: amount }),
  inset: (mesh, elements, { amount }) => operations.inset(mesh, elements, { distance: Math.abs(amount) }),
  bevel: (mesh, elements, { amount, count }) =>
    operations.bevel(mesh, elements, { distance: Math.abs(amount), segments: count }),
  bridge: (mesh, elements, { count }) => operations.bridge(mesh, elements, { segments: count }),
  bridgeFaces: (mesh, _, options) =>
    operations.bridge(mesh, twoFaces(mesh, options), { segments: options.count }),
  subdivide: (mesh, elements, { count }) => operations.subdivide(mesh, elements, { cuts: count }),
  loopCut: (mesh, elements, { amount, count }) =>
    operations.loopCut(mesh, elements, { cuts: count, slide: amount }),
  knife: (mesh, _, options) => knifeThrough(mesh, options),
  weld: (mesh, elements, { amount }) =>
    operations.weld(mesh, elements, { distance: amount < 0 ? Infinity : amount }),
  deleteAndFill,
  fill: (mesh, elements) => operations.fill(mesh, elements),
  flip: (mesh, elements) => operations.flip(mesh, isClosed(mesh) ? everyFace(mesh) : elements),
  mirror: (mesh, elements, { amount, count }) =>
    operations.mirror(mesh, isClosed(mesh) ? selection.selectConnected(mesh, elements) : elements, {
      axis: count - 1,
      at: Math.round(amount * 2),
      copy: amount < 0.7,
    }),
  snapToGrid: (mesh, elements, { count }) =>
    operations.snapToGrid(mesh, elements, { step: count / 4, toWorld: new Matrix4() }),
};

const sequence = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), step), {
  minLength: 4,
  maxLength: 14,
  size: "max",
});

function unlessRefused(edit) {
  try {
    return edit();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Gives the names of the edits that were not refused. */
function play(start, steps) {
  let state = { mesh: start, made: { kind: "face", items: [] } };
  const applied = [];
  for (const [name, options] of steps) {
    const { mesh } = state;
    if (mesh.faces.length === 0 || mesh.faces.length > MOST_FACES) break;
    const elements = selectionFor(state, options);
    expectWellFormed({ mesh, made: elements });
    const edited = unlessRefused(() => EDITS[name](mesh, elements, options));
    if (!edited) continue;
    expectWellFormed(edited);
    if (isClosed(mesh))
      expect([name, isClosed(edited.mesh), areTrianglesClosed(edited.mesh)]).toEqual([name, true, true]);
    applied.push(name);
    state = edited;
  }
  return applied;
}

test("random operations keep closed meshes closed", () => {
  const applied = new Set();
  const property = fc.property(fc.constantFrom(...SOLIDS), sequence, (start, steps) => {
    for (const name of play(start, steps)) applied.add(name);
  });
  fc.assert(property, seeded);
  expect(Object.keys(EDITS).filter((name) => !applied.has(name) && name !== "fill")).toEqual([]);
});

test("random operations keep open meshes well formed", () => {
  const sheets = [
    grid(),
    together(grid(2), grid(2), [3, 0, 0]),
    operations.detach(lPrism(), { kind: "face", items: [1] }).rest,
  ];
  fc.assert(
    fc.property(fc.constantFrom(...sheets), sequence, (start, steps) => void play(start, steps)),
    seeded,
  );
});

test("random knife cuts change neither the area nor the volume, and fold no face", () => {
  const place = fc.integer({ min: -1, max: 9 }).map((quarters) => quarters / 4);
  const path = fc.array(fc.tuple(place, place), { minLength: 2, maxLength: 6 });
  const mesh = lPrism();
  const property = fc.property(path, fc.boolean(), (places, isLoop) => {
    const along = [...places, ...places.slice(0, Number(isLoop))].map(([x, y]) => new Vector3(x, y, 1));
    const reason = operations.whyNotKnife(mesh, 1, along);
    if (reason) return void expect(reason).toMatch(/^(The|A) cut/);
    const edited = operations.knife(mesh, 1, along);
    expectSolid(edited, volumeOf(mesh));
    expect(areaOf(edited.mesh)).toBeCloseTo(areaOf(mesh), 4);
  });
  fc.assert(property, seeded);
});
