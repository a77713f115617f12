import { type Camera, DirectionalLight, Group, HemisphereLight, OrthographicCamera, Vector3 } from "three";
import { type Scene, type SceneNode, worldAxes } from "../scene/index.ts";
import { LightPools } from "./light-pools.ts";
import { type Lamp, lightSources } from "./light-sources.ts";
import { SunCascades } from "./sun-cascades.ts";
import { type Focus, SunShadow } from "./sun-shadow.ts";
import type { EnvironmentDescription } from "./surroundings.ts";

const AMBIENT_INTENSITY = 1.6;
const SHADOW_INTENSITY = 0.8;

const DEFAULT_SUN: Lamp = {
  id: "",
  description: { kind: "directional", color: "#fff0d8", intensity: 3.1, shadows: true },
  position: new Vector3(),
  direction: new Vector3(15, -19, -11).normalize(),
};

export interface LightingView {
  readonly camera: Camera;
  readonly focus: Focus;
  /** How far the sun's cascades reach. Undefined gives one map around the focus. */
  readonly cascades: number | undefined;
  /** True if the caller shines `lamps` itself. Otherwise three.js lights stand in for some. */
  readonly shinesLamps: boolean;
}

/**
 * The lights of a 3D scene, with a default sun and sky so that it is never dark. Three always has one sun that casts
 * shadows, if only a black one, so that no light that comes or goes changes a shader.
 */
export class Lighting {
  readonly stage = new Group();
  /** The light with the shadow map: the first directional one that wants it. */
  sun: Lamp | undefined;
  /** All other lights. */
  lamps: readonly Lamp[] = [];
  private readonly ambient = new HemisphereLight();
  private readonly light = new DirectionalLight();
  private readonly shadow = new SunShadow(this.light);
  private readonly cascades = new SunCascades();
  private readonly pools = new LightPools();
  private ownSun: Lamp | undefined;
  private hasOwnSun = false;
  private stale = true;
  private lightNodes = new Set<SceneNode>();

  constructor(private readonly scene: Scene) {
    this.stage.add(this.ambient, this.light, this.light.target, this.cascades.light, this.pools.stage);
    this.light.castShadow = this.cascades.light.castShadow = true;
  }

  /** Call this with the nodes of each change. */
  follow(nodes: readonly SceneNode[]): void {
    this.shadow.invalidate();
    this.cascades.invalidate();
    if (this.stale || nodes.length === 0) return;
    const sets = this.scene.registry
      .all(lightSources)
      .map(({ component }) => this.scene.withComponent(component));
    for (const set of [this.lightNodes, ...sets]) {
      if (set.size > 0 && nodes.some((node) => set.has(node))) this.stale = true;
    }
  }

  prepare(
    view: LightingView,
    { ambient, ambientStrength, panorama, defaultSun }: EnvironmentDescription,
  ): void {
    this.ambient.color.set(ambient.above);
    this.ambient.groundColor.set(ambient.below);
    this.ambient.intensity = panorama ? 0 : AMBIENT_INTENSITY * ambientStrength;
    if (this.stale) this.collect();
    this.sun = this.hasOwnSun || !defaultSun ? this.ownSun : DEFAULT_SUN;
    this.prepareSun(view);
    this.pools.stage.visible = !view.shinesLamps;
    if (!view.shinesLamps) this.pools.show(this.lamps, view.focus);
  }

  dispose(): void {
    this.light.dispose();
    this.cascades.light.dispose();
  }

  private collect(): void {
    const lamps: Lamp[] = [];
    this.lightNodes = new Set();
    this.hasOwnSun = false;
    for (const source of this.scene.registry.all(lightSources)) {
      for (const node of this.scene.withComponent(source.component)) {
        const description = source.describe(node.record.components?.[source.component] ?? {});
        this.lightNodes.add(node);
        // Hiding the scene's sun should give darkness, not another sun.
        this.hasOwnSun ||= description.kind === "directional";
        if (node.hidden) continue;
        const direction = worldAxes(node)[2].negate();
        lamps.push({ id: node.id, description, position: node.worldPosition(), direction });
      }
    }
    this.ownSun = lamps.find(({ description }) => description.kind === "directional" && description.shadows);
    this.lamps = lamps.filter((lamp) => lamp !== this.ownSun);
    this.stale = false;
  }

  private prepareSun({ camera, focus, cascades, shinesLamps }: LightingView): void {
    const { sun } = this;
    const isCascaded = cascades !== undefined && !(camera instanceof OrthographicCamera);
    const light = isCascaded ? this.cascades.light : this.light;
    this.light.visible = this.cascades.light.visible = false;
    light.visible = sun !== undefined || shinesLamps;
    light.intensity = sun?.description.intensity ?? 0;
    light.shadow.intensity = sun ? SHADOW_INTENSITY : 0;
    // Shaders need a map to be bound, even one that darkens nothing.
    if (!sun && light.shadow.map) return;
    const { description, direction } = sun ?? DEFAULT_SUN;
    light.color.set(description.color);
    if (isCascaded) this.cascades.aim(direction, camera, cascades);
    else this.shadow.aim(direction, focus, this.scene.spatial.looseBounds);
  }
}
