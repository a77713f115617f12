import { z } from "zod";
import {
  newResourceFileId,
  randomId,
  resourceTable,
  titleCase,
  writeResourceFile,
} from "../../document/index.ts";
import { checks, commands, defineCommand, vec3Argument } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { gltfComponentWriters, hasSuffix, normalisePath, placers } from "../../project/index.ts";
import { createNode } from "../nodes/commands.ts";
import { effectCheck } from "./checks.ts";
import { PRESET_NAMES, PRESETS } from "./presets.ts";
import { EFFECT_SUFFIX, ParticleEffect, Particles, particleSchema } from "./schema.ts";

const preset = z.enum(PRESET_NAMES).default("basic");

const add = defineCommand({
  id: "particles.add",
  title: "Add Particles",
  needsBrowser: true,
  args: z.strictObject({ preset, at: vec3Argument.optional(), parent: z.string().optional() }),
  run(context, { preset: name, ...place }) {
    const resource = { id: randomId(), type: ParticleEffect.name, ...PRESETS[name] };
    const components = { [Particles.name]: { effect: { res: resource.id } } };
    const node = { name: name === "basic" ? Particles.title : titleCase(name), components };
    return createNode(context, { node, ...place }, (transaction) => transaction.put(resourceTable, resource));
  },
});

const createFile = defineCommand({
  id: "particles.create",
  title: "Create Particle Effect from a Preset",
  needsBrowser: true,
  args: z.strictObject({ preset, path: z.string() }),
  async run({ editor: { registry, project } }, args) {
    const path = normalisePath(args.path);
    if (!hasSuffix(path, EFFECT_SUFFIX))
      throw new UserError(`The name of ${path} must end in ${EFFECT_SUFFIX}.`);
    const main = { id: newResourceFileId(), type: ParticleEffect.name, ...PRESETS[args.preset] };
    const bytes = new TextEncoder().encode(writeResourceFile(registry, { main, inline: [] }));
    await project.rearrange(
      `Creating ${path}`,
      async () => void (await project.files.write(path, bytes, "absent")),
    );
    return path;
  },
});

export const particleCommands = definePlugin({
  id: "particles/commands",
  requires: [particleSchema.id, "nodes/commands"],
  activate(context) {
    context.add(commands, add, createFile);
    context.add(checks, effectCheck);
    context.add(placers, {
      id: "particle-effect",
      suffixes: [EFFECT_SUFFIX],
      nodeFor: (effect) => ({ components: { [Particles.name]: { effect } } }),
    });
    context.add(gltfComponentWriters, {
      component: Particles.name,
      write: (_stored, _target, output) =>
        output.warn("glTF has no particles: their nodes are kept, and their effects are left out."),
    });
  },
});
