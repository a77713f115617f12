// One page for both sides of the characters' benchmark. Each steps a sixtieth of a second and draws, with shadows.
import {
  AnimationMixer,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { loadLevel } from "../dist/runtime/index.js";

const STEP = 1 / 60;
const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new PerspectiveCamera(46, innerWidth / innerHeight, 0.1, 1000);
camera.position.set(0, 14, 22);
camera.lookAt(0, 0, 0);
const scene = new Scene();

async function startPlinth() {
  const level = await loadLevel("level/", { renderer, simulate: true, sky: false });
  scene.add(level.root);
  return () => level.update(camera, STEP);
}

async function startMixers() {
  const { nodes } = await (await fetch("main.scene.json")).json();
  const model = await new GLTFLoader().loadAsync("character.glb");
  const sun = Object.assign(new DirectionalLight(), { castShadow: true });
  sun.position.set(-15, 19, 11);
  Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
  scene.add(sun, new HemisphereLight());
  const mixers = nodes.map(({ position, components: { Animator } }) => {
    const character = clone(model.scene);
    character.position.set(...position);
    character.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
    scene.add(character);
    const mixer = Object.assign(new AnimationMixer(character), { timeScale: Animator.speed });
    mixer.clipAction(model.animations.find(({ name }) => name === Animator.autoplay)).play();
    return mixer;
  });
  return () => mixers.map((mixer) => mixer.update(STEP));
}

// Not awaited here: the level's features are chunks that import this one, and would wait for it to end.
(location.search === "?plinth" ? startPlinth() : startMixers()).then((update) => {
  window.plain = {
    async idle() {
      await new Promise(requestAnimationFrame);
      update();
      renderer.render(scene, camera);
    },
  };
});
