import { UserError } from "../../plugin/index.ts";

export class NoWebGL2Error extends UserError {
  constructor() {
    super(
      "This browser does not provide it. Turn on hardware acceleration in its settings, update the graphics driver, or open this address in another browser.",
    );
  }
}

/** It makes a context and gives it up, which takes a moment, so ask only where no view has made one. */
export function requireWebGL2(): void {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new NoWebGL2Error();
  context.getExtension("WEBGL_lose_context")?.loseContext();
}
