import { DataTexture, type IUniform, type Texture } from "three";
import type { AssetReference, JsonObject } from "../../document/index.ts";
import { type DrawContext, SCENE_DEPTH_UNIFORMS, SCENE_TIME } from "../../render/index.ts";
import { createTexture, HeldTexture } from "../textures/draw.ts";
import { TEXTURE } from "../textures/schema.ts";
import { type CompiledShader, givenValue, numbersOf, type ShaderTexture } from "./compiled-shader.ts";

function plainTexture(...color: number[]): Texture {
  return Object.assign(new DataTexture(new Uint8Array([...color, 255])), { needsUpdate: true });
}

const WHITE = plainTexture(255, 255, 255);
const FLAT = plainTexture(128, 128, 255);
const MISSING = plainTexture(255, 7, 147);

/** One material's values for a program. Its shadow and all its variants share these very objects. */
export class ShaderUniforms {
  readonly all: Record<string, IUniform>;
  private readonly values: Float32Array;
  private readonly held: HeldTexture[];

  constructor({ values, textures }: CompiledShader) {
    this.values = new Float32Array(values.length);
    this.held = textures.map(() => new HeldTexture());
    this.all = {
      ...SCENE_DEPTH_UNIFORMS,
      ...Object.fromEntries(textures.map((_, index) => [`graphTexture${index}`, { value: WHITE }])),
      graphTime: SCENE_TIME,
      graphValues: { value: this.values },
    };
  }

  /** `shader` has the program that these were made for, and `given` is a material's parameters. */
  show(shader: CompiledShader, given: JsonObject, context: DrawContext): void {
    this.values.set(shader.values);
    for (const { name, slot } of shader.parameters) {
      const value = givenValue(shader, given, name);
      if (value !== undefined && slot !== undefined) this.values.set(numbersOf(value), slot);
    }
    shader.textures.forEach(({ file, parameter, holds }, index) => {
      const chosen = (givenValue(shader, given, parameter) as AssetReference | undefined) ?? file;
      const texture = this.textureFor(this.held[index] as HeldTexture, chosen, holds, context);
      (this.all[`graphTexture${index}`] as IUniform).value = texture ?? (holds === "normal" ? FLAT : WHITE);
    });
  }

  dispose(): void {
    for (const held of this.held) held.clear();
  }

  private textureFor(
    held: HeldTexture,
    file: AssetReference | null,
    holds: ShaderTexture["holds"],
    context: DrawContext,
  ): Texture | undefined {
    const state = file && context.assets.stateOf(TEXTURE, file);
    const missing = holds === "color" ? MISSING : undefined;
    if (!state || state.status === "failed") {
      held.clear();
      return state ? missing : undefined;
    }
    if (state.status === "ready") {
      const { image, settings } = state.content;
      held.show(
        image,
        JSON.stringify([settings, holds]),
        () => createTexture(settings, holds === "color"),
        context,
      );
    }
    return held.hasFailed ? missing : held.texture;
  }
}
