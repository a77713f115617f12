import type { Object3D, Scene } from "three";

type Key = "fog" | "environment" | "environmentIntensity" | "environmentRotation";

function sceneAbove(object: Object3D): Scene | undefined {
  let top = object;
  while (top.parent) top = top.parent;
  return "isScene" in top ? (top as Scene) : undefined;
}

/** three reads fog and image lighting only from the outermost scene, so a level that has them lends them to that. */
export class BorrowedSurroundings {
  private host: Scene | undefined;
  private readonly replaced = new Map<Key, unknown>();

  lend(stage: Scene, { fog, light }: { readonly fog: boolean; readonly light: boolean }): void {
    const host = sceneAbove(stage);
    if (host !== this.host) this.takeBack();
    this.host = host;
    this.put("fog", fog && stage.fog !== null, stage);
    for (const key of ["environment", "environmentIntensity", "environmentRotation"] as const)
      this.put(key, light && stage.environment !== null, stage);
  }

  takeBack(): void {
    if (this.host) Object.assign(this.host, Object.fromEntries(this.replaced));
    this.replaced.clear();
  }

  private put(key: Key, isLent: boolean, stage: Scene): void {
    const { host, replaced } = this;
    if (!host || (!isLent && !replaced.has(key))) return;
    if (!replaced.has(key)) replaced.set(key, host[key]);
    Object.assign(host, { [key]: isLent ? stage[key] : replaced.get(key) });
    if (!isLent) replaced.delete(key);
  }
}
