import { type RenderPass, Veil } from "../../render/index.ts";

/** Veils the whole picture, then draws the open scopes again: what can be picked is in front, as picks treat it. */
export const dimmingPass: RenderPass = {
  id: "scope-dimming",
  stage: "post",
  create() {
    const veil = new Veil();
    return {
      wanted: ({ world }) => world.hasEmphasis,
      draw({ renderer, world, camera }) {
        veil.draw(renderer, camera);
        world.drawEmphasised(renderer, camera);
        return undefined;
      },
      dispose: () => veil.dispose(),
    };
  },
};
