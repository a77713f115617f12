// Runs in a browser. It draws compiled shaders with nothing but stock three.js.
import * as THREE from "three";
import { compile } from "../../src/features/shaders/compile.ts";
import { FunctionLibrary } from "../../src/features/shaders/function-library.ts";
import { materialFor } from "../../src/features/shaders/graph-material.ts";
import { textToGraph } from "../../src/features/shaders/text-to-graph.ts";

const SIDE = 32;
const renderer = new THREE.WebGLRenderer();
const target = new THREE.WebGLRenderTarget(SIDE, SIDE, { type: THREE.FloatType });
const camera = new THREE.OrthographicCamera(-4, 4, 4, -4, 1, 20);
camera.position.z = 10;

function materialOf(text) {
  const { shader, problems } = compile(textToGraph(text).graph, new FunctionLibrary().scopeOf("shader", ""));
  if (!shader) throw new Error(`${text}: ${problems[0].message}`);
  const material = materialFor(shader, undefined);
  material.graphUniforms.show(shader, {}, {});
  return material;
}

/** A square that a bone has carried 2 m to the left, and turned an eighth about Y. */
function skinned(material) {
  const geometry = new THREE.PlaneGeometry()
    .setAttribute("skinIndex", new THREE.Uint16BufferAttribute(new Uint16Array(16), 4))
    .setAttribute("skinWeight", new THREE.Float32BufferAttribute(Array(4).fill([1, 0, 0, 0]).flat(), 4));
  const [mesh, bone] = [new THREE.SkinnedMesh(geometry, material), new THREE.Bone()];
  mesh.add(bone).bind(new THREE.Skeleton([bone]));
  bone.position.x = -2;
  bone.rotation.y = Math.PI / 4;
  return mesh;
}

/** The same place and turn as an instance, at twice the size. */
function instanced(material) {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.5, 0.5), material, 1);
  mesh.setMatrixAt(
    0,
    new THREE.Matrix4()
      .makeRotationY(Math.PI / 4)
      .scale(new THREE.Vector3(2, 2, 2))
      .setPosition(-2, 0, 0),
  );
  return mesh;
}

const MESHES = {
  skinned,
  instanced,
  plain: (material) => new THREE.Mesh(new THREE.PlaneGeometry(8, 8), material),
};

/** The red, green, blue and alpha at some places. With `shadow`, it is drawn as a shadow map would draw it. */
window.draw = (text, { mesh = "plain", places = [[0, 0]], shadow = false } = {}) => {
  const material = materialOf(text);
  renderer.setRenderTarget(target);
  renderer.setClearAlpha(0);
  renderer.render(MESHES[mesh](shadow ? material.shadowMaterial : material), camera);
  return places.map((place) => {
    const pixel = new Float32Array(4);
    renderer.readRenderTargetPixels(
      target,
      ...place.map((metres) => Math.floor(((metres + 4) / 8) * SIDE)),
      1,
      1,
      pixel,
    );
    return [...pixel];
  });
};
