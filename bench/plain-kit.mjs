// The baseline for a level of models: each is loaded once and cloned for each instance, which shares its geometry
// and materials. There are no shadows, panels or history to pay for.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer({ antialias: true });
const scene = new THREE.Scene().add(new THREE.HemisphereLight(), new THREE.DirectionalLight());
const camera = new THREE.PerspectiveCamera(46, innerWidth / innerHeight, 1, 20_000);
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const { nodes } = await (await fetch("main.scene.json")).json();
const models = new Map();
const objects = new Map();
for (const { id, parent, position = [0, 0, 0], rotation = [0, 0, 0], instance } of nodes) {
  if (instance && !models.has(instance.path))
    models.set(instance.path, await new GLTFLoader().loadAsync(instance.path));
  const object = instance ? models.get(instance.path).scene.clone() : new THREE.Group();
  object.position.fromArray(position);
  object.rotation.set(...rotation.map(THREE.MathUtils.degToRad), "YXZ");
  objects.set(id, object);
  (objects.get(parent) ?? scene).add(object);
}

let frame;
window.plain = {
  idle: async () => await frame,
  lookAt(eye, target) {
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    frame = new Promise(requestAnimationFrame).then(() => renderer.render(scene, camera));
  },
};
