import { IconEar, IconVolume } from "@tabler/icons-react";
import {
  circlePoints,
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  visualisers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { icons } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { AudioListener, AudioSource, AudioSource2D } from "./schema.ts";

const color = OVERLAY_COLORS.prefab;

const SPEAKER: Glyph = {
  color,
  rows: ["...#...+.", "..##.+..+", "####..+.+", "####..+.+", "####..+.+", "..##.+..+", "...#...+."],
};

const HEADPHONES: Glyph = {
  color,
  rows: [
    "..+++++..",
    ".+.....+.",
    "+.......+",
    "+.......+",
    "###...###",
    "###...###",
    "###...###",
    ".##...##.",
  ],
};

const reach = defineVisualiser(AudioSource, ({ unitSize, maxDistance }, { origin, camera, line }) => {
  line(circlePoints(origin, camera.forward, unitSize), { color, width: 1, opacity: 0.7 });
  if (maxDistance > 0) line(circlePoints(origin, camera.forward, maxDistance), { color, width: 1.5 });
});

const reachHandles = defineHandleProvider(AudioSource, ({ unitSize, maxDistance }, { origin, camera }) => {
  const direction = camera.right.clone();
  const at = (value: number): Parameters<typeof fieldHandle>[2] => ({
    value,
    direction,
    position: origin.clone().addScaledVector(direction, value),
  });
  const unset = maxDistance === 0 ? "unlimited, drag to set" : undefined;
  return [
    fieldHandle(AudioSource, "unitSize", at(unitSize)),
    fieldHandle(AudioSource, "maxDistance", { ...at(maxDistance || unitSize * 2), from: origin, unset }),
  ];
});

export const audioEditor = definePlugin({
  id: "audio/editor",
  requires: ["audio/schema", "nodes/commands"],
  activate(context) {
    context.add(icons, { name: "speaker", Svg: IconVolume }, { name: "ear", Svg: IconEar });
    context.add(visualisers, reach);
    context.add(handleProviders, reachHandles);
    context.add(
      nodeIcons,
      { component: AudioSource.name, glyph: SPEAKER },
      { component: AudioSource2D.name, glyph: SPEAKER },
      { component: AudioListener.name, glyph: HEADPHONES },
    );
    context.add(
      menuItems,
      createMenuItem("5 audio", "speaker", {
        name: "Audio Source",
        position: [0, 1, 0],
        components: { AudioSource: {} },
      }),
      createMenuItem("5 audio", "speaker", { name: "Audio Source 2D", components: { AudioSource2D: {} } }),
      createMenuItem("5 audio", "ear", { name: "Audio Listener", components: { AudioListener: {} } }),
    );
  },
});
