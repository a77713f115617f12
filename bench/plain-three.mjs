// The baseline: the scene file as plain three.js would show it, with one mesh for each node. Boxes share one
// geometry and all share the eight materials. It keeps nothing of the file, and has no shadows, panels or history to pay for.
import * as THREE from "three";

const renderer = new THREE.WebGLRenderer({ antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(46, innerWidth / innerHeight, 1, 20_000);
const geometry = new THREE.BoxGeometry(1, 1, 1).translate(0, 0.5, 0);
const outline = new THREE.BoxHelper(new THREE.Object3D());
const materials = new Map();
const objects = new Map();
const added = [];
let dragged = [];
let frame;

function redraw() {
  frame ??= new Promise((resolve) => {
    requestAnimationFrame(() => {
      frame = undefined;
      renderer.render(scene, camera);
      resolve();
    });
  });
}

/** Each face is a fan of triangles, with what a textured, lit material needs. */
function geometryOf({ vertices, faces }) {
  const positions = [];
  const uvs = [];
  for (const corners of faces) {
    for (let corner = 2; corner < corners.length; corner++) {
      for (const vertex of [corners[0], corners[corner - 1], corners[corner]]) {
        const [x, y, z] = vertices[vertex];
        positions.push(x, y, z);
        uvs.push(x + z, y);
      }
    }
  }
  const own = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("uv", new THREE.Float32BufferAttribute(uvs, 2));
  own.computeVertexNormals();
  return own;
}

function objectOf({ Shape, EditableMesh } = {}) {
  if (EditableMesh) return new THREE.Mesh(geometryOf(EditableMesh), materials.get(EditableMesh.material.res));
  return Shape ? new THREE.Mesh(geometry, materials.get(Shape.material.res)) : new THREE.Group();
}

function create({ name = "", position = [0, 0, 0], rotation = [0, 0, 0], components }) {
  const shape = components?.Shape;
  const object = objectOf(components);
  object.name = name;
  object.position.fromArray(position);
  object.rotation.set(...rotation.map(THREE.MathUtils.degToRad), "YXZ");
  if (shape) object.scale.fromArray(shape.size);
  return object;
}

function select(object) {
  outline.setFromObject(object);
  redraw();
}

function lookAt(eye, target) {
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  redraw();
}

async function open() {
  const { nodes, resources } = await (await fetch("main.scene.json")).json();
  for (const { id, color } of resources) materials.set(id, new THREE.MeshStandardMaterial({ color }));
  for (const node of nodes) objects.set(node.id, create(node));
  for (const { id, parent } of nodes) (objects.get(parent) ?? scene).add(objects.get(id));
  lookAt(JSON.parse(new URLSearchParams(location.search).get("eye")), [0, 0, 0]);
}

renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
scene.add(new THREE.HemisphereLight(), new THREE.DirectionalLight(), outline);

addEventListener("click", (event) => {
  if (dragged.length > 0) return;
  const caster = new THREE.Raycaster();
  const pointer = new THREE.Vector2(
    (event.clientX / innerWidth) * 2 - 1,
    1 - (event.clientY / innerHeight) * 2,
  );
  caster.setFromCamera(pointer, camera);
  const hit = caster.intersectObjects(scene.children.filter((child) => child !== outline))[0];
  if (hit) select(hit.object);
  else redraw();
});
addEventListener("pointermove", (event) => {
  if (event.buttons === 0 || dragged.length === 0) return;
  for (const object of dragged) object.position.x += event.movementX;
  redraw();
});

await open();
window.plain = {
  idle: async () => await frame,
  lookAt,
  serialise: () => JSON.stringify(scene),
  toScreen(point) {
    const { x, y } = new THREE.Vector3(...point).project(camera);
    return { x: ((x + 1) / 2) * innerWidth, y: ((1 - y) / 2) * innerHeight };
  },
  select: (id) => select(objects.get(id)),
  move(id, position) {
    objects.get(id).position.fromArray(position);
    select(objects.get(id));
  },
  add(node) {
    added.push(create(node));
    scene.add(added.at(-1));
    redraw();
  },
  undo() {
    added.pop().removeFromParent();
    redraw();
  },
  holdForDrag(ids) {
    dragged = ids.map((id) => objects.get(id));
  },
};
