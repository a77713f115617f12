import type { ThemePreset } from "./theme.ts";

export const DARK: ThemePreset = { id: "dark", title: "Dark", values: {} };

export const LIGHT: ThemePreset = {
  id: "light",
  title: "Light",
  values: {
    void: "#e4e7ee",
    well: "#ffffff",
    panel: "#f6f7fa",
    raised: "#e9ecf2",
    hover: "#dadfe9",
    line: "#c9cfdb",
    edge: "#9ba4b7",
    text: "#12151c",
    soft: "#343b4b",
    dim: "#555e73",
    accent: "#00666f",
    selected: "#c5ecef",
    amber: "#855200",
    green: "#1b6b20",
    clay: "#a2430e",
    red: "#b81f30",
    prefab: "#6636c0",
    prefabRow: "#ece5fb",
    axisX: "#b81f30",
    axisY: "#336b08",
    axisZ: "#1b58c2",
  },
};
