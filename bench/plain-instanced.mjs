// The floor: the boxes as one InstancedMesh for each material. It keeps nothing of the file, and can edit nothing.
import * as THREE from "three";

const renderer = new THREE.WebGLRenderer({ antialias: true });
const scene = new THREE.Scene().add(new THREE.HemisphereLight(), new THREE.DirectionalLight());
const camera = new THREE.PerspectiveCamera(46, innerWidth / innerHeight, 1, 20_000);
let frame;

function lookAt(eye, target) {
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  frame = new Promise((resolve) => requestAnimationFrame(() => resolve(renderer.render(scene, camera))));
}

async function open() {
  const { nodes, resources } = await (await fetch("main.scene.json")).json();
  const geometry = new THREE.BoxGeometry(1, 1, 1).translate(0, 0.5, 0);
  const groups = new Map(
    nodes.filter(({ components }) => !components).map((node) => [node.id, node.position]),
  );
  const byMaterial = Map.groupBy(nodes, ({ components }) => components?.Shape.material.res);
  const [matrix, vector] = [new THREE.Matrix4(), new THREE.Vector3()];
  for (const { id, color } of resources) {
    const boxes = byMaterial.get(id);
    const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshStandardMaterial({ color }), boxes.length);
    boxes.forEach(({ parent, position, rotation, components }, index) => {
      const corner = groups.get(parent);
      matrix
        .makeRotationY(THREE.MathUtils.degToRad(rotation[1]))
        .scale(vector.fromArray(components.Shape.size));
      mesh.setMatrixAt(
        index,
        matrix.setPosition(corner[0] + position[0], position[1], corner[2] + position[2]),
      );
    });
    scene.add(Object.assign(mesh, { frustumCulled: false }));
  }
  lookAt(JSON.parse(new URLSearchParams(location.search).get("eye")), [0, 0, 0]);
}

renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
await open();
window.plain = { idle: async () => await frame, lookAt };
