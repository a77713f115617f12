import { createReactComponent } from "@tabler/icons-react";
import { type ComponentType, memo, type ReactNode } from "react";
import { defineExtensionPoint } from "../plugin/index.ts";
import { useEditor } from "./editor-context.ts";
import { metrics } from "./metrics.ts";
import { useCell } from "./subscriptions.ts";

export interface IconDrawing {
  readonly name: string;
  /** A Tabler icon, or any component that takes the same props. */
  readonly Svg: ComponentType<{
    size?: number;
    stroke?: number;
    className?: string;
    "aria-hidden"?: boolean;
  }>;
}

export const icons = defineExtensionPoint<IconDrawing>("icons", (icon) => icon.name);

/** An icon in the style of the others, from one stroked SVG path on a square of 24. */
export function pathIcon(name: string, path: string): IconDrawing {
  return {
    name,
    Svg: createReactComponent("outline", name, name, [["path", { d: path, key: "path" }]]),
  } as IconDrawing;
}

interface IconProps {
  readonly name: string;
  readonly size?: number;
  /** A schema's tint. Without one, the icon has the colour of the text around it. */
  readonly tint?: string | undefined;
}

export const Icon = memo(function Icon({ name, size = 16, tint }: IconProps): ReactNode {
  const { registry } = useEditor();
  const { scale } = useCell(metrics);
  const drawing = registry.find(icons, name) ?? registry.find(icons, "component");
  const className = tint ? `icon tint-${tint}` : "icon";
  return drawing && <drawing.Svg size={size * scale} stroke={1.9} className={className} aria-hidden />;
});

/** The pixel-drawn triangle of dropdowns and of things that fold. */
export function Caret({ towards = "down" }: { readonly towards?: "down" | "right" }): ReactNode {
  return <span className={`caret caret-${towards}`} aria-hidden />;
}
