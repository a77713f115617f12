import type { Camera, Node } from "@gltf-transform/core";
import type { Light, Visibility } from "@gltf-transform/extensions";
import { Color, MathUtils, Matrix4, Quaternion } from "three";
import {
  type Components,
  type JsonObject,
  type NodeRecord,
  nodeProblem,
  type Vec3,
} from "../../document/index.ts";
import { anglesNear, tidy } from "../../scene/index.ts";
import { morphNamesOf } from "./model-deformations.ts";
import { restWeightsOf } from "./rest-pose.ts";

const { clamp, radToDeg } = MathUtils;

/** Exporters print 0.1 as 0.10000000149. This gives the short form back, if it is the same 32-bit float. */
function shortest(value: number): number {
  const short = Number(value.toPrecision(7));
  return (Math.fround(short) === Math.fround(value) ? short : value) + 0;
}

function shortVector(key: string, values: readonly number[]): Vec3 {
  if (values.length !== 3 || !values.every(Number.isFinite)) throw new Error(`a ${key} is not three numbers`);
  return values.map(shortest) as [number, number, number];
}

/** A model's node in our form. Position and scale are not rounded, since a parent may magnify them. */
export function recordOf(node: Node, place: Pick<NodeRecord, "id" | "parent" | "order">): NodeRecord {
  const turn = new Quaternion().fromArray(node.getRotation()).normalize();
  const components = componentsOf(node);
  const record: NodeRecord = {
    ...place,
    name: String(node.getName() || node.getMesh()?.getName() || "Node"),
    position: shortVector("translation", node.getTranslation()),
    rotation: anglesNear(new Matrix4().makeRotationFromQuaternion(turn), [0, 0, 0]),
    scale: shortVector("scale", node.getScale()),
    ...(node.getExtension<Visibility>("KHR_node_visibility")?.getVisible() === false && { hidden: true }),
    ...(Object.keys(components).length > 0 && { components }),
  };
  const problem = nodeProblem(record);
  if (problem) throw new Error(`in the node "${record.name}", ${problem}`);
  return record;
}

// Components go by name, as in a file, so a model still loads where their features are not installed.
function componentsOf(node: Node): Components {
  const light = node.getExtension<Light>("KHR_lights_punctual");
  const camera = node.getCamera();
  const weights = morphNamesOf(node).map((name, at) => [name, clamp(restWeightsOf(node)[at] || 0, -10, 10)]);
  return {
    ...(light && lightComponent(light)),
    ...(camera && { Camera: cameraValues(camera) }),
    ...(weights.length > 0 && { Morph: { weights: Object.fromEntries(weights) } }),
  };
}

function lightComponent(light: Light): Components {
  const color = `#${new Color().fromArray(light.getColor()).getHexString()}`;
  const intensity = shortest(clamp(light.getIntensity(), 0, 1e9));
  if (light.getType() === "directional") return { DirectionalLight: { color, intensity } };
  const range = shortest(clamp(light.getRange() ?? 0, 0, 4096));
  if (light.getType() === "point") return { PointLight: { color, intensity, range } };
  const degrees = (radians: number): number => tidy(clamp(radToDeg(radians), 0, 90));
  const cone = {
    innerAngle: degrees(light.getInnerConeAngle()),
    outerAngle: degrees(light.getOuterConeAngle()),
  };
  return { SpotLight: { color, intensity, range, ...cone } };
}

function cameraValues(camera: Camera): JsonObject {
  const near = shortest(clamp(camera.getZNear(), 0.0001, 1e6));
  const far = shortest(clamp(camera.getZFar(), 0.001, 1e9));
  if (camera.getType() === "perspective")
    return { fov: tidy(clamp(radToDeg(camera.getYFov()), 1, 179)), near, far };
  return {
    projection: "orthographic",
    height: shortest(clamp(Math.abs(camera.getYMag()) * 2, 0.001, 1e6)),
    near,
    far,
  };
}
