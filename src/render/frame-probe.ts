import type { WebGLRenderer } from "three";

/** Is told where one part of a frame ends and the next begins, so that it can time them. */
export interface FrameProbe {
  /** Ends the section before. A name may come more than once in a frame. */
  begin(section: string): void;
  endFrame(): void;
}

/** Three draws shadow maps in the middle of `render`, and has no hook on either side of them. */
export function withShadowsApart(
  { shadowMap }: WebGLRenderer,
  probe: FrameProbe,
  section: string,
  render: () => void,
): void {
  const drawShadows = shadowMap.render;
  shadowMap.render = (...given) => {
    probe.begin("shadows");
    drawShadows.apply(shadowMap, given);
    probe.begin(section);
  };
  try {
    render();
  } finally {
    shadowMap.render = drawShadows;
  }
}
