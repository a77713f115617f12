/** What a view may spend. Only the editor ever asks for less than "high". */
export interface Quality {
  /** Of the screen's own, along each side. */
  readonly resolution: number;
  /** How many lights may shine on one part of the picture. */
  readonly lampsPerTile: number;
  /** How many of them cast shadows. */
  readonly shadowedLamps: number;
  /** Ambient occlusion, contact shadows and screen-space reflections. */
  readonly screenEffects: boolean;
  /** Bloom, reflection probes and cascades. */
  readonly lightEffects: boolean;
}

export const QUALITIES = {
  high: { resolution: 1, lampsPerTile: 64, shadowedLamps: 6, screenEffects: true, lightEffects: true },
  medium: { resolution: 0.75, lampsPerTile: 32, shadowedLamps: 2, screenEffects: false, lightEffects: true },
  low: { resolution: 0.5, lampsPerTile: 12, shadowedLamps: 0, screenEffects: false, lightEffects: false },
} as const satisfies Record<string, Quality>;
