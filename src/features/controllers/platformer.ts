import { Vector3 } from "three";
import { defineComponent } from "../../simulation/index.ts";
import { Camera2D } from "../cameras-2d/schema.ts";
import { Collider2D } from "../physics/schema.ts";
import { Sprite } from "../sprites/schema.ts";
import { cameraOf, findBelow, makeKinematic, startWalking, walk, walkingFields } from "./walking.ts";

/** A plain figure that stands on its origin. */
export const PLATFORMER_SPRITE = { region: [0, 0, 24, 48], pivot: [0.5, 0], color: "#ffbb38", order: 100 };

export const PlatformerController2D = defineComponent({
  name: "PlatformerController2D",
  title: "Platformer Controller 2D",
  icon: "move",
  tint: "green",
  space: "2d",
  exclusive: "controller",
  omitDefaults: true,
  fields: walkingFields("2d"),
  state: () => ({ ...startWalking(), facesLeft: false }),
  ready(self) {
    makeKinematic(self);
    if (!self.has(Sprite) && !self.has(Collider2D) && !findBelow(self, Sprite))
      self.set(`components.${Sprite.name}`, PLATFORMER_SPRITE);
    cameraOf(self, Camera2D);
  },
  physicsProcess(self, seconds) {
    const { state } = self;
    const way = self.world.input.axis("left", "right");
    walk(self, new Vector3(way, 0, 0), seconds);
    if (way === 0 || way < 0 === state.facesLeft) return;
    state.facesLeft = way < 0;
    const sprite = self.fieldsOf(Sprite) ?? findBelow(self, Sprite)?.fieldsOf(Sprite);
    if (sprite) sprite.flipX = !sprite.flipX;
  },
});
