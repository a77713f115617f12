import type { JsonObject } from "../../document/index.ts";
import { defineExtensionPoint, type Registry } from "../../plugin/index.ts";
import type { Scene } from "../../scene/index.ts";
import type { SentSignal, WorldEvent } from "../../simulation/index.ts";

export interface LayerHost {
  /** The game's picture. It may be in no page, or move to another. */
  readonly canvas: HTMLElement;
  /** Scripts hear it in the next frame. */
  signal(signal: SentSignal): void;
}

/** Something of the page that lies over a game's picture, from the start of the game to its end. */
export interface GameLayer {
  /** What the world's systems tell. */
  hear(topic: string, data: JsonObject): void;
  /** Runs after each frame, and when the picture or a file has changed. */
  update(scene: Scene): void;
  dispose(): void;
}

export const gameLayers = defineExtensionPoint<{ readonly id: string; create(host: LayerHost): GameLayer }>(
  "game layers",
  ({ id }) => id,
);

/** All the layers of one game, whether it is played in the editor or has been built. */
export class GameLayers {
  private readonly layers: readonly GameLayer[];

  constructor(registry: Registry, host: LayerHost) {
    this.layers = registry.all(gameLayers).map((source) => source.create(host));
  }

  hear(event: WorldEvent): void {
    if (event.type === "message") for (const layer of this.layers) layer.hear(event.topic, event.data);
  }

  update(scene: Scene): void {
    for (const layer of this.layers) layer.update(scene);
  }

  dispose(): void {
    for (const layer of this.layers) layer.dispose();
  }
}
