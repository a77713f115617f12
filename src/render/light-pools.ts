import { DirectionalLight, Group, type Light, MathUtils, PointLight, SpotLight } from "three";
import type { Lamp, LightDescription } from "./light-sources.ts";
import type { Focus } from "./sun-shadow.ts";

type Kind = LightDescription["kind"];

/** Each of three's lights costs every pixel, and shaders have room for only so many. */
const KINDS = {
  directional: { most: 3, Create: DirectionalLight },
  point: { most: 32, Create: PointLight },
  spot: { most: 16, Create: SpotLight },
} as const;

function copyLamp(light: Light, { description, position, direction }: Lamp): void {
  light.color.set(description.color);
  light.position.copy(position);
  if (light instanceof SpotLight || light instanceof DirectionalLight) {
    light.target.position.copy(position).add(direction);
    light.target.updateMatrixWorld();
  }
  if (description.kind !== "directional") (light as PointLight | SpotLight).distance = description.range;
  if (description.kind !== "spot" || !(light instanceof SpotLight)) return;
  const { innerAngle, outerAngle } = description;
  light.angle = MathUtils.degToRad(outerAngle);
  light.penumbra = outerAngle > 0 ? MathUtils.clamp(1 - innerAngle / outerAngle, 0.001, 1) : 1;
}

/** Stands three.js lights in for the lamps nearest the focus, where a game draws the world by itself. */
export class LightPools {
  readonly stage = new Group();
  private readonly pools: Record<Kind, Light[]> = { directional: [], point: [], spot: [] };

  show(lamps: readonly Lamp[], { target }: Focus): void {
    const away = (lamp: Lamp): number => lamp.position.distanceToSquared(target);
    for (const kind of Object.keys(KINDS) as Kind[]) {
      const wanted = lamps.filter(({ description }) => description.kind === kind);
      if (wanted.length > KINDS[kind].most) wanted.sort((a, b) => away(a) - away(b));
      this.fill(kind, wanted.slice(0, KINDS[kind].most));
    }
  }

  /** A new count of lights recompiles every shader, so pools grow in powers of two, and spare lights are black. */
  private fill(kind: Kind, wanted: readonly Lamp[]): void {
    const pool = this.pools[kind];
    const size = wanted.length === 0 ? 0 : MathUtils.ceilPowerOfTwo(wanted.length);
    while (pool.length < size) {
      const light = new KINDS[kind].Create();
      pool.push(light);
      this.stage.add(light);
    }
    pool.forEach((light, index) => {
      const lamp = wanted[index];
      light.visible = index < size;
      light.intensity = lamp?.description.intensity ?? 0;
      if (lamp) copyLamp(light, lamp);
    });
  }
}
