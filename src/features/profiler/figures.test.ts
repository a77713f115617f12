import { BoxGeometry, DataTexture, Group, InstancedMesh, MeshBasicMaterial } from "three";
import { expect, it } from "vitest";
import { GpuTimer } from "./gpu-timer.ts";
import { estimateGpuBytes } from "./memory.ts";
import { summarise, totalOf } from "./summary.ts";

const section = (name, cpu, gpu, drawCalls = 1) => ({ name, cpu, gpu, drawCalls, triangles: drawCalls * 10 });

it("joins the stretches of a pass, and averages only the times that are known", () => {
  const frames = [
    [section("scene", 1, 4), section("gone", 9, 9), section("scene", 1, 2)],
    [section("scene", 3, 1, 2), section("new", 5, undefined), section("scene", 1, undefined, 3)],
  ];
  const passes = summarise(frames);
  expect(passes).toEqual([section("scene", 3, 6, 5), section("new", 5, undefined)]);
  expect(totalOf("Frame", passes)).toEqual(section("Frame", 8, undefined, 6));
});

it("counts the bytes of shared geometry and textures once", () => {
  const box = new BoxGeometry();
  const map = new DataTexture(new Uint8Array(8 * 4 * 4), 8, 4);
  const meshes = [10, 5].map((count) => new InstancedMesh(box, new MeshBasicMaterial({ map }), count));
  // 24 vertices of 8 floats, 36 short indices, and 15 matrices.
  expect(estimateGpuBytes(new Group().add(...meshes))).toEqual({
    geometry: 24 * 32 + 36 * 2 + 15 * 64,
    textures: 128,
  });
});

it("waits for the GPU's answer, and drops one that a disjoint spoiled", () => {
  const state = { available: false, disjoint: false };
  const nothing = () => undefined;
  const timer = GpuTimer.create({
    QUERY_RESULT_AVAILABLE: "available",
    getExtension: () => ({ GPU_DISJOINT_EXT: "disjoint" }),
    getParameter: (name) => state[name],
    getQueryParameter: (_, name) => (name === "available" ? state.available : 1.5e6),
    ...Object.fromEntries(
      ["createQuery", "beginQuery", "endQuery", "deleteQuery", "isContextLost"].map((name) => [
        name,
        nothing,
      ]),
    ),
  });
  const times = [];
  const measureWith = (change) => {
    timer.begin((time) => times.push(time));
    timer.end();
    Object.assign(state, change);
    timer.collect();
    return [...times];
  };
  expect(measureWith({})).toEqual([]);
  expect(measureWith({ available: true })).toEqual([1.5, 1.5]);
  expect([measureWith({ disjoint: true }), timer.isWaiting]).toEqual([[1.5, 1.5, undefined], false]);
});
