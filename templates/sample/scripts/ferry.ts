import { defineComponent, field } from "plinth-editor";
import { Vector3 } from "three";

/** Goes to and fro. With a kinematic body, it carries whatever stands on it. */
export default defineComponent({
  name: "Ferry",
  fields: {
    travel: field.vec3({ default: [200, 0, 0] }),
    seconds: field.number({ default: 5, min: 0.1, unit: "s", tooltip: "There and back" }),
  },
  state: () => ({ start: new Vector3() }),
  ready(self) {
    self.state.start.copy(self.position);
  },
  physicsProcess(self) {
    const share = (1 - Math.cos((self.world.time / self.fields.seconds) * 2 * Math.PI)) / 2;
    self.position = new Vector3(...self.fields.travel).multiplyScalar(share).add(self.state.start);
  },
});
