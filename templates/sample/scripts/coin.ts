import { defineComponent, field } from "plinth-editor";

/** Bobs until the player picks it up. Its node needs a collider that is a trigger. */
export default defineComponent({
  name: "Coin",
  fields: {
    bob: field.number({ default: 0.1, min: 0, tooltip: "How far it rises and sinks" }),
    sound: field.asset({ type: "AudioFile" }),
  },
  state: () => ({ restsAt: 0 }),
  ready(self) {
    self.state.restsAt = self.position.y;
  },
  process(self) {
    self.position.y = self.state.restsAt + Math.sin(self.world.time * 3) * self.fields.bob;
  },
  triggerEnter(self, other) {
    if (!other.groups.includes("player")) return;
    if (self.fields.sound) self.playSound(self.fields.sound);
    self.world.blackboard("assets/game.blackboard.json").add("score");
    console.log(`Coins left: ${self.world.withComponent("Coin").length - 1}`);
    self.free();
  },
});
