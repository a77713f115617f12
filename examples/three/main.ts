import project from "virtual:plinth";
import { loadLevel } from "plinth-editor/runtime";
import { NeutralToneMapping, type Object3D, PerspectiveCamera, Scene, Timer, WebGLRenderer } from "three";
import Spinner from "../level/scripts/spinner.ts";

// The game that already exists.
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const output = document.querySelector("output") as HTMLOutputElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
const scene = new Scene();
const camera = new PerspectiveCamera(55);
const timer = new Timer();
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
camera.position.set(0, 3, 7.5);
camera.lookAt(0, 0.7, 0);

function fit(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
fit();
addEventListener("resize", fit);

// The level, with its physics and its scripts.
const level = await loadLevel(project, { renderer, simulate: true });
scene.add(level.root);

// This runs again each time that the level is saved.
let door: Object3D | undefined;
level.onLoad(() => {
  door = level.find("Door") && level.claim("Door");
});
canvas.addEventListener("click", () => {
  if (door) door.position.x = door.position.x === 0 ? -1.6 : 0;
});

function describe(): string {
  const crates = level.inGroup("crates");
  const landed = crates.filter((crate) => crate.body?.sleeping).length;
  const speeds = level
    .withComponent(Spinner)
    .map(({ node, fields }) => `${node.name} turns at ${fields.speed}°/s`);
  const isShut = level.find("Door")?.position.x === 0;
  const doors = door ? [isShut ? "click to open the door" : "the door is open"] : [];
  return [...(crates.length > 0 ? [`${landed} crates at rest`] : []), ...speeds, ...doors].join(" · ");
}

renderer.setAnimationLoop((time) => {
  level.update(camera, timer.update(time).getDelta());
  renderer.render(scene, camera);
  output.value = describe();
});
