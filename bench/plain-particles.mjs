// Particles as a three.js game updates them: typed arrays, a step for each, and the matrices of an instanced mesh.
import {
  DynamicDrawUsage,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from "three";
import { FOUNTAIN } from "./fountain.mjs";

const { count, lifetime, speed, spread, gravity, drag, size } = FOUNTAIN;
const STEP = 1 / 60;

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new PerspectiveCamera(46, innerWidth / innerHeight, 0.1, 1000);
const mesh = new InstancedMesh(
  new PlaneGeometry(),
  new MeshBasicMaterial({ transparent: true, depthWrite: false }),
  count,
);
mesh.instanceMatrix.setUsage(DynamicDrawUsage);
mesh.frustumCulled = false;
const scene = new Scene().add(mesh);

const [positions, velocities] = [new Float32Array(count * 3), new Float32Array(count * 3)];
const ages = Float32Array.from({ length: count }, (_, index) => (index / count) * lifetime);
const matrix = new Matrix4();

function launch(index) {
  const cosine = 1 - Math.random() * (1 - Math.cos((spread * Math.PI) / 180));
  const [sine, around] = [Math.sqrt(1 - cosine * cosine), Math.random() * 2 * Math.PI];
  const pace = speed[0] + Math.random() * (speed[1] - speed[0]);
  positions.fill(0, index * 3, index * 3 + 3);
  velocities[index * 3] = pace * sine * Math.cos(around);
  velocities[index * 3 + 1] = pace * cosine;
  velocities[index * 3 + 2] = pace * sine * Math.sin(around);
}

function update() {
  const kept = Math.exp(-drag * STEP);
  matrix.makeRotationFromQuaternion(camera.quaternion).scale({ x: size, y: size, z: size });
  for (let index = 0; index < count; index++) {
    ages[index] += STEP;
    if (ages[index] >= lifetime) {
      ages[index] -= lifetime;
      launch(index);
    }
    const at = index * 3;
    velocities[at + 1] += gravity * STEP;
    for (let axis = at; axis < at + 3; axis++) {
      velocities[axis] *= kept;
      positions[axis] += velocities[axis] * STEP;
    }
    mesh.setMatrixAt(index, matrix.setPosition(positions[at], positions[at + 1], positions[at + 2]));
  }
  mesh.instanceMatrix.needsUpdate = true;
}

for (let index = 0; index < count; index++) launch(index);
window.plain = {
  lookAt(eye, target) {
    camera.position.set(...eye);
    camera.lookAt(...target);
  },
  showParticles(isShown) {
    mesh.visible = isShown;
  },
  async idle() {
    await new Promise(requestAnimationFrame);
    if (mesh.visible) update();
    renderer.render(scene, camera);
  },
};
