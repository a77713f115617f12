import { defineComponent } from "plinth-editor";

/** Opens while the player is near. Its node needs a trigger, an audio source, and an Animator with the clip "open". */
export default defineComponent({
  name: "Door",
  fields: {},
  triggerEnter(self, other) {
    if (!other.groups.includes("player")) return;
    self.animator?.play("open");
    self.playSound();
  },
  triggerExit(self, other) {
    if (other.groups.includes("player")) self.animator?.play("open", { speed: -1 });
  },
});
