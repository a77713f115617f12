import { own } from "../../document/index.ts";
import type { Check } from "../../editor/index.ts";
import { ParticleEffect, Particles } from "./effect.ts";
import { particlesOf, planOf } from "./plan.ts";

export const effectCheck: Check = {
  id: "particle-effect",
  resource(record, { report }) {
    if (record.type !== ParticleEffect.name) return;
    const { refusal, effect } = planOf(record);
    if (refusal) report({ severity: "error", message: refusal });
    for (const { name, clips, bursts } of effect.tracks) {
      if (
        clips.some(({ start }) => start >= effect.duration) ||
        bursts.some(({ start }) => start > effect.duration)
      )
        report({
          severity: "warning",
          message: `"${name}" has a clip or a burst after the effect's end, which never plays.`,
        });
    }
  },
  /** An open scene's problems leave out other files, so a file that is refused is reported where it is used. */
  node(node, { report, resource }) {
    if (!own(node.record.components, Particles.name)) return;
    const { effect } = particlesOf(node);
    if (!effect || "res" in effect) return;
    const record = resource(effect);
    const name = effect.path ?? "Its effect";
    if (record && record.type !== ParticleEffect.name)
      report({ severity: "error", message: `${name} is a ${record.type} and not a ${ParticleEffect.name}.` });
    const refusal = record?.type === ParticleEffect.name && planOf(record).refusal;
    if (refusal) report({ severity: "error", message: `${name}: ${refusal}` });
  },
};
