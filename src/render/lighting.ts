import {
  DirectionalLight,
  Group,
  HemisphereLight,
  type Light,
  MathUtils,
  PointLight,
  SpotLight,
  Vector3,
} from "three";
import { type Scene, type SceneNode, worldAxes } from "../scene/index.ts";
import { type LightDescription, lightSources } from "./light-sources.ts";
import { type Focus, SunShadow } from "./sun-shadow.ts";
import type { EnvironmentDescription } from "./surroundings.ts";

type Kind = LightDescription["kind"];

interface PlacedLight<K extends Kind = Kind> {
  readonly description: Extract<LightDescription, { kind: K }>;
  readonly position: Vector3;
  readonly direction: Vector3;
}

/** Every light costs every pixel, and shaders have room for only so many. The ones nearest the focus shine. */
const MOST_LIGHTS = { directional: 4, point: 32, spot: 16 } as const;

const AMBIENT_INTENSITY = 1.6;

const DEFAULT_SUN: PlacedLight<"directional"> = {
  description: { kind: "directional", color: "#fff0d8", intensity: 3.1, shadows: true },
  position: new Vector3(),
  direction: new Vector3(15, -19, -11).normalize(),
};

function place(node: SceneNode, description: LightDescription): PlacedLight {
  return { description, position: node.worldPosition(), direction: worldAxes(node)[2].negate() };
}

/** Lights a scene from small pools of three.js lights, with a default sun and sky so that it is never dark. */
export class Lighting {
  readonly stage = new Group();
  private readonly ambient = new HemisphereLight();
  private readonly sun = new DirectionalLight();
  private readonly shadow = new SunShadow(this.sun);
  private readonly otherSuns: DirectionalLight[] = [];
  private readonly points: PointLight[] = [];
  private readonly spots: SpotLight[] = [];
  private placed: readonly PlacedLight[] = [];
  private hasOwnSun = false;
  private stale = true;
  private lightNodes = new Set<SceneNode>();

  constructor(private readonly scene: Scene) {
    this.stage.add(this.ambient, this.sun, this.sun.target);
  }

  /** Call this with the nodes of each change. */
  follow(nodes: readonly SceneNode[]): void {
    this.shadow.invalidate();
    if (this.stale || nodes.length === 0) return;
    const sets = this.scene.registry
      .all(lightSources)
      .map(({ component }) => this.scene.withComponent(component));
    for (const set of [this.lightNodes, ...sets]) {
      if (set.size > 0 && nodes.some((node) => set.has(node))) this.stale = true;
    }
  }

  prepare(focus: Focus, { ambient, ambientStrength, panorama, defaultSun }: EnvironmentDescription): void {
    this.ambient.color.set(ambient.above);
    this.ambient.groundColor.set(ambient.below);
    this.ambient.intensity = panorama ? 0 : AMBIENT_INTENSITY * ambientStrength;
    if (this.stale) this.collect();
    const suns = this.nearest("directional", focus);
    this.prepareSuns(this.hasOwnSun || !defaultSun ? suns : [DEFAULT_SUN], focus);
    this.fill(this.points, PointLight, this.nearest("point", focus), (light, { range }) => {
      light.distance = range;
    });
    this.fill(
      this.spots,
      SpotLight,
      this.nearest("spot", focus),
      (light, { range, innerAngle, outerAngle }) => {
        light.distance = range;
        light.angle = MathUtils.degToRad(outerAngle);
        light.penumbra = outerAngle > 0 ? MathUtils.clamp(1 - innerAngle / outerAngle, 0.001, 1) : 1;
      },
    );
  }

  dispose(): void {
    this.sun.dispose();
  }

  private collect(): void {
    const placed: PlacedLight[] = [];
    this.lightNodes = new Set();
    this.hasOwnSun = false;
    for (const source of this.scene.registry.all(lightSources)) {
      for (const node of this.scene.withComponent(source.component)) {
        const description = source.describe(node.record.components?.[source.component] ?? {});
        this.lightNodes.add(node);
        // Hiding the scene's sun should give darkness, not another sun.
        this.hasOwnSun ||= description.kind === "directional";
        if (!node.hidden) placed.push(place(node, description));
      }
    }
    this.placed = placed;
    this.stale = false;
  }

  private nearest<K extends Kind>(kind: K, { target }: Focus): PlacedLight<K>[] {
    const lights = this.placed.filter(
      (light): light is PlacedLight<K> & PlacedLight => light.description.kind === kind,
    );
    if (lights.length <= MOST_LIGHTS[kind]) return lights;
    const away = (light: PlacedLight<K>): number => light.position.distanceToSquared(target);
    return lights.sort((a, b) => away(a) - away(b)).slice(0, MOST_LIGHTS[kind]);
  }

  /** There is one shadow map, and the first sun that wants it gets it. */
  private prepareSuns(suns: readonly PlacedLight<"directional">[], focus: Focus): void {
    const caster = suns.find((sun) => sun.description.shadows);
    this.sun.visible = this.sun.castShadow = caster !== undefined;
    if (caster) {
      this.sun.color.set(caster.description.color);
      this.sun.intensity = caster.description.intensity;
      this.shadow.aim(caster.direction, focus, this.scene.spatial.looseBounds);
    }
    const others = suns.filter((sun) => sun !== caster);
    this.fill(this.otherSuns, DirectionalLight, others, () => undefined);
  }

  /** A new count of lights recompiles every shader, so pools grow in powers of two, and spare lights are black. */
  private fill<L extends Light, K extends Kind>(
    pool: L[],
    Create: new () => L,
    wanted: readonly PlacedLight<K>[],
    configure: (light: L, description: PlacedLight<K>["description"]) => void,
  ): void {
    const size = wanted.length === 0 ? 0 : MathUtils.ceilPowerOfTwo(wanted.length);
    while (pool.length < size) {
      const light = new Create();
      pool.push(light);
      this.stage.add(light);
    }
    pool.forEach((light, index) => {
      const placed = wanted[index];
      light.visible = index < size;
      light.intensity = placed?.description.intensity ?? 0;
      if (!placed) return;
      light.color.set(placed.description.color);
      light.position.copy(placed.position);
      if (light instanceof SpotLight || light instanceof DirectionalLight) {
        light.target.position.copy(placed.position).add(placed.direction);
        light.target.updateMatrixWorld();
      }
      configure(light, placed.description);
    });
  }
}
