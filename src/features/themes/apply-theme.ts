import "@fontsource/silkscreen/latin-400.css";
import type { Field } from "../../document/index.ts";
import { rem, setMetrics } from "../../ui/index.ts";
import { luminance } from "./contrast.ts";
import { THEME_FIELDS, type Theme } from "./theme.ts";

const FONTS = {
  inter: '"Inter Variable", system-ui, sans-serif',
  system: "system-ui, sans-serif",
  mono: "var(--font-number)",
};

/** All but the sizes, so it can follow a drag without moving the control that is being dragged. */
export function applyLook(theme: Theme): void {
  const { style, dataset } = document.documentElement;
  for (const [name, { kind }] of Object.entries<Field>(THEME_FIELDS)) {
    const variable = `--${name.replace(/[A-Z]/, "-$&").toLowerCase()}`;
    if (kind === "color") style.setProperty(variable, String(theme[name as keyof Theme]));
  }
  style.setProperty("--font-ui", FONTS[theme.font]);
  style.setProperty("--radius", rem(theme.radius));
  // For what the browser draws itself, such as its colour picker.
  style.colorScheme = luminance(theme.panel) < luminance(theme.text) ? "dark" : "light";
  dataset.scheme = style.colorScheme;
  dataset.titleFont = theme.titleFont;
}

export function applyTheme(theme: Theme): void {
  applyLook(theme);
  setMetrics({ scale: theme.scale / 100, spacing: theme.spacing });
}
