import {
  decodeText,
  defaultsOf,
  describeMisfit,
  type Field,
  FORMAT_VERSION,
  field,
  fitsField,
  isObject,
  type Json,
  type JsonObject,
  migrate,
  parseJsonText,
  type ValuesOf,
} from "../../document/index.ts";
import { defineExtensionPoint, type Registry, UserError } from "../../plugin/index.ts";

export const THEME_SUFFIX = ".theme.json";

const colorsOf =
  (category: string) =>
  (color: string, tooltip: string): Field<string> =>
    field.color({ default: color, category, tooltip });
const palette = colorsOf("Palette");
const accent = colorsOf("Accents");

/** The defaults are the dark theme. Each colour is also a CSS variable, with its name in kebab case. */
export const THEME_FIELDS = {
  font: field.enum({ values: ["inter", "system", "mono"], category: "Type and size" }),
  titleFont: field.enum({
    values: ["same", "pixel"],
    category: "Type and size",
    tooltip: "For panels and dialogs",
  }),
  scale: field.number({
    default: 100,
    min: 75,
    max: 200,
    step: 5,
    integer: true,
    unit: "%",
    category: "Type and size",
  }),
  spacing: field.number({
    default: 0,
    min: -3,
    max: 10,
    integer: true,
    unit: "px",
    category: "Type and size",
    tooltip: "Added to each row and control",
  }),
  radius: field.number({ default: 2, min: 0, max: 10, integer: true, unit: "px", category: "Type and size" }),
  accent: accent("#2fe0e6", "The active mode, the focus and toggles"),
  selected: accent("#10414b", "Behind selected rows"),
  amber: accent("#ffbb38", "Unsaved work, warnings and lights"),
  green: accent("#6fe06a", "Saved work and gameplay"),
  clay: accent("#ff9d66", "Shapes"),
  red: accent("#ff7883", "Errors"),
  prefab: accent("#c5a3ff", "Instances"),
  prefabRow: accent("#241f38", "Behind an instance's row"),
  axisX: accent("#ff5d6c", "The X of a vector"),
  axisY: accent("#8be04a", "The Y of a vector"),
  axisZ: accent("#5b9dff", "The Z of a vector"),
  void: palette("#08090d", "Gutters, and text on an accent"),
  well: palette("#0e1016", "Fields and tab strips"),
  panel: palette("#171a22", "Panels"),
  raised: palette("#232733", "Buttons and headers"),
  hover: palette("#2d3241", "A button under the pointer"),
  line: palette("#303645", "Dividers"),
  edge: palette("#474f63", "The borders of buttons"),
  text: palette("#eef1f7", "Values"),
  soft: palette("#bcc3d3", "Labels"),
  dim: palette("#949db2", "Hints"),
};

export type Theme = ValuesOf<typeof THEME_FIELDS>;

/** A theme that the menus offer. What it leaves out is as in the dark one. */
export interface ThemePreset {
  readonly id: string;
  readonly title: string;
  readonly values: Partial<Theme>;
}

export const themes = defineExtensionPoint<ThemePreset>(
  "themes",
  ({ id }) => id,
  ({ id, values }) => checkValues(values as JsonObject, `The theme "${id}"`),
);

/** The values that are a theme's. They go into a style sheet, so each must be exactly what its field allows. */
export function checkValues(given: JsonObject, source: string): Partial<Theme> {
  const values: Record<string, Json> = {};
  for (const [name, spec] of Object.entries<Field>(THEME_FIELDS)) {
    const value = given[name];
    if (value === undefined) continue;
    if (!fitsField(spec, value)) throw new UserError(`${source}: ${describeMisfit(name, spec, value)}.`);
    values[name] = value;
  }
  return values as Partial<Theme>;
}

/** What a file or the settings hold: a preset's id as `base`, and any values that differ from it. */
export function resolveTheme(registry: Registry, stored: JsonObject, source: string): Theme {
  const base = registry.find(themes, String(stored.base));
  return { ...defaultsOf(THEME_FIELDS), ...base?.values, ...checkValues(stored, source) };
}

export function readThemeFile(registry: Registry, bytes: Uint8Array, name: string): JsonObject {
  const content = parseJsonText(decodeText(bytes, name), name);
  if (!isObject(content)) throw new UserError(`${name} must hold one JSON object.`);
  migrate(content, name);
  const { base } = content;
  if (base !== undefined && !(typeof base === "string" && registry.find(themes, base))) {
    const known = registry.all(themes).map(({ id }) => id);
    throw new UserError(`${name}: "base" must be one of ${known.join(", ")}.`);
  }
  const values = { ...(base !== undefined && { base }), ...checkValues(content, name) };
  if (Object.keys(values).length === 0)
    throw new UserError(`${name} is not a theme: it has none of a theme's keys.`);
  return values;
}

/** With every value, so that it looks the same to someone who lacks the preset that it began as. */
export function themeFileText(theme: Theme): string {
  return `${JSON.stringify({ plinth: FORMAT_VERSION, ...theme }, null, 2)}\n`;
}
