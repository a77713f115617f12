import { defineComponent, field } from "plinth-editor";
import { Vector3 } from "three";

/** Puts its node back at the start when it falls out of the level. */
export default defineComponent({
  name: "Respawn",
  fields: {
    below: field.number({ default: -10, tooltip: "The height at which it counts as lost" }),
  },
  state: () => ({ start: new Vector3() }),
  ready(self) {
    self.state.start.copy(self.position);
  },
  physicsProcess(self) {
    if (self.position.y < self.fields.below) self.position = self.state.start;
  },
});
