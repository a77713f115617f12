import rapier from "@dimforge/rapier3d-compat";
import { Quaternion, Vector3 } from "three";
import { beforeAll, expect, test } from "vitest";
import { AWKWARD, exportProject, near, shape } from "../../../test/support/exports.ts";
import { loadWithThree } from "../../../test/support/gltf-checks.ts";
import { startWorld } from "../../../test/support/worlds.ts";

beforeAll(() => rapier.init());

const physicsOf = (object) => object.userData.gltfExtensions?.OMI_physics_body ?? {};

async function describeShape({ type, [type]: { size, radius, height, mesh } }, parser) {
  const { ColliderDesc } = rapier;
  if (type === "box") return ColliderDesc.cuboid(...size.map((side) => side / 2));
  if (type === "sphere") return ColliderDesc.ball(radius);
  if (type === "capsule") return ColliderDesc.capsule(height / 2 - radius, radius);
  if (type === "cylinder") return ColliderDesc.cylinder(height / 2, radius);
  const { position } = (await parser.getDependency("mesh", mesh)).geometry.attributes;
  if (type === "convex") return ColliderDesc.convexHull(position.array);
  expect(type).toBe("trimesh");
  return ColliderDesc.trimesh(position.array, Uint32Array.from(Array(position.count).keys()));
}

/** Builds a world from the file alone, holding it to what Godot needs: no scale, and each shape right below its body. */
async function worldFromFile({ bytes, json }) {
  const { scene, parser } = await loadWithThree(bytes);
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  const objects = [];
  scene.updateMatrixWorld();
  scene.traverse((object) => Object.keys(physicsOf(object)).length > 0 && objects.push(object));
  for (const object of objects) {
    const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    object.matrixWorld.decompose(position, turn, scale);
    expect([object.type, ...scale], object.name).toEqual(["Object3D", ...near([1, 1, 1])]);
    const { collider, trigger } = physicsOf(object);
    const index = (collider ?? trigger)?.shape;
    if (index === undefined) continue;
    expect(physicsOf(object.parent)).toHaveProperty(collider ? "motion" : "trigger.nodes");
    const description = await describeShape(json.extensions.OMI_physics_shape.shapes[index], parser);
    world.createCollider(
      description
        .setTranslation(...position)
        .setRotation(turn)
        .setSensor(!collider),
    );
  }
  world.step();
  return { world, byId: (id) => objects.find(({ userData }) => userData.id === id) };
}

const SETTINGS = {
  resources: [{ id: "lead", type: "PhysicsMaterial", density: 900 }],
  nodes: [
    shape("floor", { kind: "plane", size: [6, 1, 6] }),
    shape("ghost", { collide: false }, { position: [4, 0, 0] }),
    shape("unseen", {}, { position: [-4, 0, 0], hidden: true }),
    shape(
      "zone",
      { kind: "stairs" },
      { position: [0, 0, 5], scale: [2, 2, 2] },
      { Collider: { trigger: true } },
    ),
    shape("post", {}, { position: [4, 0, 4] }, { Collider: { shape: "capsule", offset: [0, 1, 0] } }),
    shape("ferry", {}, { position: [-4, 0, 4], rotation: [0, 30, 0] }, { RigidBody: { type: "kinematic" } }),
    {
      id: "hammer",
      position: [0, 2, -5],
      rotation: [0, 40, 20],
      components: { RigidBody: { linearDamping: 1 } },
    },
    shape("handle", { size: [0.4, 2, 0.4] }, { parent: "hammer" }),
    shape("head", {}, { parent: "hammer", position: [0, 2, 0] }, { Collider: { material: { res: "lead" } } }),
    shape("aura", {}, { parent: "hammer", position: [2, 0, 0] }, { Collider: { trigger: true } }),
    { id: "nothing", components: { RigidBody: {}, Joint: {} } },
  ],
};

test.each([
  ["awkward transforms", AWKWARD],
  ["collider settings", SETTINGS],
])(
  "the colliders, masses and centres of a Godot export are a running world's: %s",
  async (_name, project) => {
    const result = await exportProject(project, "godot");
    const { world, byId } = await worldFromFile(result);
    const running = await startWorld({ ...project, nodes: [...project.nodes, { id: "eye" }] });
    const [eye, down] = [running.node("eye"), new Vector3(0, -1, 0)];
    let hits = 0;
    for (const triggers of [false, true])
      for (let x = -13.013; x < 11; x += 0.31)
        for (let z = -11.017; z < 11; z += 0.29) {
          const from = new Vector3(x, 20, z);
          const flags = triggers ? undefined : rapier.QueryFilterFlags.EXCLUDE_SENSORS;
          const found = world.castRay(new rapier.Ray(from, down), 100, true, flags)?.timeOfImpact ?? -1;
          const wanted = eye.raycast(from, down, { triggers })?.distance ?? -1;
          // A cone has sides in the file.
          if (Math.abs(found - wanted) > 0.015)
            expect.fail(`At ${x}, ${z} a ray goes ${found} and not ${wanted}.`);
          hits += Number(wanted > 0);
        }
    expect(hits).toBeGreaterThan(500);
    const bodies = project.nodes.filter(
      ({ components }) => components?.RigidBody && !components.RigidBody.type,
    );
    for (const { id } of bodies) {
      const { body } = running.node(id);
      const { type, mass, centerOfMass } = physicsOf(byId(id)).motion;
      const { x, y, z } = body.rigid.worldCom();
      expect([type, mass / body.mass], id).toEqual(["dynamic", expect.closeTo(1, 3)]);
      expect([...byId(id).localToWorld(new Vector3(...centerOfMass))], id).toEqual(near([x, y, z]));
    }
  },
);

test("a body keeps its name, extras and place among its siblings, and what Godot drops is listed", async () => {
  const { json, node, warnings } = await exportProject(SETTINGS, "godot");
  const names = (indices) => indices.map((index) => json.nodes[index].name);
  expect(names(json.scenes[0].nodes)).toEqual([
    "floor",
    "ghost",
    "zone",
    "post",
    "ferry",
    "hammer",
    "nothing",
    "unseen Collider",
  ]);
  expect(node("ferry").extensions.OMI_physics_body).toEqual({ motion: { type: "kinematic" } });
  expect(names(node("ferry").children)).toEqual(["ferry Content", "ferry Shape"]);
  expect(names(node("hammer").children)).toContain("aura Trigger");
  const zone = json.nodes.find(({ name }) => name === "zone Trigger");
  expect(zone.extensions.OMI_physics_body).toEqual({ trigger: { nodes: zone.children } });
  expect(warnings).toEqual(
    ["linearDamping", "Collider.material", "joints", "Hidden nodes"].map((text) =>
      expect.stringContaining(text),
    ),
  );
});

test("the other presets have no colliders, and say so", async () => {
  const { json, warnings } = await exportProject(SETTINGS, "bevy");
  expect(JSON.stringify(json)).not.toContain("OMI_");
  expect(warnings).toEqual([expect.stringContaining("only in extras")]);
});
