import { defineComponent } from "../../simulation/index.ts";
import { Camera } from "../cameras/schema.ts";
import { embody, headingOf, look, PERSON, personFields, startPerson, wishedDirection } from "./person.ts";
import { cameraOf, walk } from "./walking.ts";

export const FirstPersonController = defineComponent({
  name: "FirstPersonController",
  icon: "eye",
  tint: "green",
  space: "3d",
  exclusive: "controller",
  omitDefaults: true,
  fields: personFields,
  state: startPerson,
  ready(self) {
    embody(self);
    self.state.camera = cameraOf(self, Camera, { position: [0, PERSON.eyeHeight, 0] });
    self.state.pitch = self.state.camera?.rotation.x ?? 0;
  },
  process(self, seconds) {
    const { camera } = self.state;
    self.rotation.y += look(self, seconds);
    if (camera?.alive) camera.rotation.x = self.state.pitch;
  },
  physicsProcess(self, seconds) {
    walk(self, wishedDirection(self.world.input, headingOf(self.forward)), seconds);
  },
});
