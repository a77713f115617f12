import { Material, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from "three";

export interface MaterialChange {
  /** The same for every change that gives the same shader text. */
  readonly key: string;
  patch(shader: WebGLProgramParametersWithUniforms): void;
}

/**
 * A material with a change to its shader, whatever its class. It inherits from the original and is no copy, so it
 * follows every later edit of that. Disposing it frees only its own program.
 */
export function variantOf<M extends Material>(original: M, { key, patch }: MaterialChange): M {
  // Three tells materials apart by an id that only its constructor hands out.
  const { id, uuid } = new Material() as Material & { readonly id: number };
  const own = {
    id,
    uuid,
    _listeners: undefined,
    dispose: Material.prototype.dispose,
    customProgramCacheKey: (): string => `${original.customProgramCacheKey()} ${key}`,
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
      original.onBeforeCompile(shader, renderer);
      patch(shader);
    },
  };
  return Object.create(original, Object.getOwnPropertyDescriptors(own)) as M;
}
