import { boxScene } from "./boxes.mjs";

const round = (metres) => Math.round(metres * 1000) / 1000;

/** A closed tower of 4 to 9 sides and 2 to 4 storeys, so of 10 to 38 faces. Each ring has its own width and lean. */
function tower({ size: [width, height, depth], material }, between) {
  const sides = Math.floor(between(4, 9.99));
  const storeys = Math.floor(between(2, 4.99));
  const ring = (level) => Array.from({ length: sides }, (_, side) => level * sides + side);
  const vertices = [];
  const faces = [ring(0), ring(storeys).reverse()];
  for (let level = 0; level <= storeys; level++) {
    const [reach, lean] = [between(0.35, 0.5), between(-0.1, 0.1)];
    for (let side = 0; side < sides; side++) {
      const angle = (side / sides) * 2 * Math.PI;
      const point = [
        Math.cos(angle) * reach * width + lean,
        (level / storeys) * height,
        Math.sin(angle) * reach * depth,
      ];
      vertices.push(point.map(round));
      const [here, next] = [level * sides + side, level * sides + ((side + 1) % sides)];
      if (level < storeys) faces.push([here, here + sides, next + sides, next]);
    }
  }
  return { EditableMesh: { material, uvBox: [width, height, depth], faces, vertices } };
}

/** Laid out as the boxes are, but no two have the same geometry. */
export function blockoutScene(count) {
  return boxScene(count, tower);
}
