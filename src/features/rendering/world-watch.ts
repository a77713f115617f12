import type { Dispose } from "../../plugin/index.ts";
import type { World } from "../../render/index.ts";

/** One renderer draws the worlds of many tabs in turn. What a pass keeps between frames holds for one of them. */
export class WorldWatch {
  private world: World | undefined;
  private stop: Dispose | undefined;

  constructor(private readonly begin: (world: World) => Dispose) {}

  follow(world: World): void {
    if (world === this.world) return;
    this.dispose();
    this.world = world;
    this.stop = this.begin(world);
  }

  dispose(): void {
    this.stop?.();
    this.world = this.stop = undefined;
  }
}
