import { MOST_LAYERS } from "./component.ts";
import type { Samples } from "./sheet.ts";

const CHANNELS = MOST_LAYERS - 1;

function sumAt(weights: Samples, start: number): number {
  let sum = 0;
  for (let channel = 0; channel < CHANNELS; channel++) sum += weights[start + channel] as number;
  return sum;
}

/** Moves one sample's mix a share of the way to one layer. The weights never add up to more than the whole. */
export function mixIn(weights: Samples, sample: number, layer: number, share: number): void {
  if (share * 255 < 0.5) return;
  const start = sample * CHANNELS;
  const base = Math.floor(Math.max(255 - sumAt(weights, start), 0) * (1 - share));
  let others = 0;
  for (let channel = 0; channel < CHANNELS; channel++) {
    if (channel === layer - 1) continue;
    weights[start + channel] = Math.floor((weights[start + channel] as number) * (1 - share));
    others += weights[start + channel] as number;
  }
  if (layer > 0) weights[start + layer - 1] = Math.max(255 - others - base, 0);
}

/** What is rubbed off shows the first layer. */
export function rubOff(weights: Samples, sample: number, layer: number, share: number): void {
  const at = sample * CHANNELS + layer - 1;
  if (layer > 0 && share * 255 >= 0.5) weights[at] = Math.floor((weights[at] as number) * (1 - share));
}

/** The later layers move up a place. The first layer takes over what the removed one covered. */
export function dropLayer(weights: Samples, layer: number): void {
  const channel = Math.max(layer - 1, 0);
  for (let start = 0; start < weights.length; start += CHANNELS) {
    weights.copyWithin(start + channel, start + channel + 1, start + CHANNELS);
    weights[start + CHANNELS - 1] = 0;
  }
}
