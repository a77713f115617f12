const COLORS = ["#c77e60", "#7d838e", "#bdb6aa", "#6f9fd8", "#8bb56a", "#d8b45a", "#a581c9", "#5fb3b0"];
const SPACING = 3;

/** A seeded generator, so that every run measures the same scene. */
function randomNumbers(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function sceneText(nodes) {
  const resources = COLORS.map((color, index) => ({ id: `material${index}`, type: "Material", color }));
  const lines = (records) => records.map((record) => JSON.stringify(record)).join(",\n");
  return `{"plinth":1,"id":"scn_bench","nodes":[\n${lines(nodes)}\n],"resources":[\n${lines(resources)}\n]}\n`;
}

/**
 * Boxes of varied size and heading on a square, in groups of 100, with 8 materials. `componentsOf` may put
 * something else of that size in each one's place, and gets a source of seeded numbers in a range.
 */
export function boxScene(count, componentsOf = (Shape) => ({ Shape })) {
  const random = randomNumbers(count);
  const between = (low, high) => Math.round((low + random() * (high - low)) * 100) / 100;
  const hex = () =>
    Math.floor(random() * 2 ** 24)
      .toString(16)
      .padStart(6, "0");
  const groupsAcross = Math.ceil(Math.sqrt(count / 100));
  const width = groupsAcross * 10 * SPACING;
  const nodes = [];
  const boxes = [];
  for (let group = 0; group < count / 100; group++) {
    const parent = hex() + hex();
    const corner = [group % groupsAcross, Math.floor(group / groupsAcross)].map(
      (step) => step * 10 * SPACING - width / 2,
    );
    nodes.push({ id: parent, name: `Group ${group}`, position: [corner[0], 0, corner[1]] });
    for (let index = 0; index < 100; index++) {
      const id = hex() + hex();
      const position = [
        (index % 10) * SPACING + between(0, 0.5),
        0,
        Math.floor(index / 10) * SPACING + between(0, 0.5),
      ];
      const size = [between(0.5, 2), between(0.5, 3), between(0.5, 2)];
      const material = { res: `material${Math.floor(random() * COLORS.length)}` };
      const rotation = [0, between(0, 360), 0];
      nodes.push({
        id,
        name: `Box ${boxes.length}`,
        parent,
        position,
        rotation,
        components: componentsOf({ size, material }, between),
      });
      boxes.push({ id, centre: [corner[0] + position[0], size[1] / 2, corner[1] + position[2]] });
    }
  }
  return { text: sceneText(nodes), nodes, boxes, width };
}

/** An eye from which the whole square is in view, for each step of an orbit. */
export function orbitEye(width, step) {
  const angle = 0.6 + step * 0.02;
  return [Math.sin(angle) * width * 1.3, width * 1.3, Math.cos(angle) * width * 1.3];
}
