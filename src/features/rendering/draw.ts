import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderingSources, renderPasses } from "../../render/index.ts";
import { cameraTexturePass } from "./camera-texture-pass.ts";
import { finishPass } from "./finish-pass.ts";
import { lampShadowPass } from "./lamp-shadow-pass.ts";
import { occlusionPass } from "./occlusion-pass.ts";
import { probePass } from "./probe-pass.ts";
import { reflectionPass } from "./reflection-pass.ts";
import { Rendering, renderingSchema } from "./schema.ts";

export const renderingDraw = definePlugin({
  id: "rendering/draw",
  requires: [renderingSchema.id],
  activate(context) {
    context.add(renderingSources, {
      component: Rendering.name,
      describe(stored) {
        const { cascades, shadowDistance, softParticles, foam } = readValues(Rendering, stored);
        return { cascades: cascades ? shadowDistance : undefined, fading: softParticles, shading: foam };
      },
    });
    // Of two reflections the later wins, and the screen's is the more exact.
    context.add(
      renderPasses,
      probePass,
      cameraTexturePass,
      lampShadowPass,
      occlusionPass,
      reflectionPass,
      finishPass,
    );
  },
});
