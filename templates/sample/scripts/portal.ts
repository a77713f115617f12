import { defineComponent, field } from "plinth-editor";

/** Takes the player to another scene. Its node needs a collider that is a trigger. */
export default defineComponent({
  name: "Portal",
  fields: {
    scene: field.string({ tooltip: "Such as scenes/cavern.scene.json" }),
  },
  triggerEnter(self, other) {
    if (other.groups.includes("player")) self.world.changeScene(self.fields.scene);
  },
});
