import fc from "fast-check";
import { OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { expect, it } from "vitest";
import { LAMP_LAYOUT } from "./lamp-shader.ts";
import { LampTiles } from "./lamp-tiles.ts";

const { columns, rows, slots } = LAMP_LAYOUT;
const FOCUS = { target: new Vector3(), distance: 10 };

const lamp = (id, position, more = {}, direction = [0, -1, 0]) => ({
  id: String(id),
  position: new Vector3(...position),
  direction: new Vector3(...direction).normalize(),
  description: { kind: "point", color: "#ffffff", intensity: 10, range: 3, shadows: true, ...more },
});

function cameraAt(eye, camera = new PerspectiveCamera(60, 1.5, 0.1, 500)) {
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return camera;
}

/** The lamps that the shader would go through at a point. Undefined outside the view. */
function listedAt(tiles, camera, point) {
  const clip = point.clone().project(camera);
  if (clip.toArray().some((part) => Math.abs(part) >= 1)) return undefined;
  const tile = Math.floor((clip.y / 2 + 0.5) * rows) * columns + Math.floor((clip.x / 2 + 0.5) * columns);
  const list = [...tiles.code.uniforms.lampData.value.image.data.slice(tile * slots, (tile + 1) * slots)];
  return list.filter((index) => index >= 0).map((index) => tiles.shining[index]);
}

it("lists a lamp at every visible point that it lights", () => {
  const metres = fc.integer({ min: -120, max: 120 }).map((tenths) => tenths / 10);
  const point = fc.tuple(metres, metres, metres);
  const cone = fc.record({
    kind: fc.constantFrom("point", "spot"),
    outerAngle: fc.integer({ min: 1, max: 90 }),
  });
  let checked = 0;
  fc.assert(
    fc.property(
      point,
      point,
      cone,
      fc.array(point, { minLength: 40, maxLength: 40 }),
      fc.boolean(),
      (at, aim, kind, samples, flat) => {
        const camera = cameraAt([2, 4, 9], flat ? new OrthographicCamera(-9, 9, 6, -6, -50, 50) : undefined);
        const one = lamp("one", at, { ...kind, innerAngle: 0, range: 9 }, [aim[0], aim[1], aim[2] + 0.01]);
        const tiles = new LampTiles();
        tiles.choose([one], camera, FOCUS, slots);
        for (const sample of samples.map((each) => new Vector3(...each))) {
          const away = sample.clone().sub(one.position);
          const inCone =
            kind.kind === "point" || (away.angleTo(one.direction) * 180) / Math.PI < kind.outerAngle;
          const listed = listedAt(tiles, camera, sample);
          if (away.length() >= 9 || !inCone || !listed) continue;
          checked++;
          expect(listed).toEqual([one]);
        }
      },
    ),
    { numRuns: 600, seed: 1 },
  );
  expect(checked).toBeGreaterThan(300);
});

it("shines all of 500 lamps that are spread over the view, and none that is behind it", () => {
  const field = Array.from({ length: 500 }, (_, at) =>
    lamp(at, [(at % 25) * 4 - 48, 1, Math.floor(at / 25) * 4 - 38]),
  );
  const tiles = new LampTiles();
  tiles.choose([...field, lamp("behind", [0, 140, 0])], cameraAt([0, 110, 1]), FOCUS, slots);
  expect(tiles.shining).toHaveLength(500);
});

it("keeps the brightest and nearest of a crowd, in whatever order they come", () => {
  const crowd = [
    lamp("near", [0, 0, 1], { range: 0 }),
    lamp("bright", [0, 0, -20], { range: 0, intensity: 5000 }),
    ...Array.from({ length: 20 }, (_, at) => lamp(`far${at}`, [at, 0, -20], { range: 0 })),
    lamp("sun", [0, 0, 0], { kind: "directional", intensity: 0.1 }),
  ];
  for (const lamps of [crowd, crowd.toReversed()]) {
    const tiles = new LampTiles();
    tiles.choose(lamps, cameraAt([0, 2, 10]), FOCUS, 4);
    expect(tiles.shining.map(({ id }) => id)).toEqual(["sun", "bright", "near", "far0"]);
  }
});
