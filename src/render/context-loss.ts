import type { WebGLRenderer } from "three";
import type { Dispose } from "../plugin/index.ts";

const RETRY_MILLISECONDS = 1000;

/**
 * Asks for a lost context back until it comes, as a browser does not always offer it, and then calls `restored`. Three
 * uploads geometry and textures again by itself, but what was drawn into a target is gone.
 */
export function keepContext(renderer: WebGLRenderer, restored?: () => void): Dispose {
  // A lost context gives out no extensions.
  const control = renderer.getContext().getExtension("WEBGL_lose_context");
  const abort = new AbortController();
  let timer: ReturnType<typeof setInterval> | undefined;
  const on = (event: string, listener: () => void): void =>
    renderer.domElement.addEventListener(event, listener, { signal: abort.signal });
  on("webglcontextlost", () => {
    timer = setInterval(() => control?.restoreContext(), RETRY_MILLISECONDS);
  });
  on("webglcontextrestored", () => {
    clearInterval(timer);
    restored?.();
  });
  return () => {
    abort.abort();
    clearInterval(timer);
  };
}
