import { componentTypes, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { colliderSources, meshSources } from "../../scene/index.ts";
import { meshSchema, solidSources } from "../meshes/schema.ts";
import { Shape } from "./shape.ts";
import { shapeColliders } from "./shape-colliders.ts";
import { shapeSolid } from "./shape-meshes.ts";
import { shapeParts } from "./shape-parts.ts";

export { SHAPE_KINDS, Shape, type ShapeKind, type ShapeValues } from "./shape.ts";

export const shapeSchema = definePlugin({
  id: "shapes/schema",
  reserves: [Shape.name],
  requires: [meshSchema.id],
  activate(context) {
    const component = Shape.name;
    context.add(componentTypes, Shape);
    context.add(meshSources, { component, parts: shapeParts });
    context.add(solidSources, { component, solid: (stored) => shapeSolid(readValues(Shape, stored)) });
    context.add(colliderSources, {
      component,
      colliders: (stored) => shapeColliders(readValues(Shape, stored)),
    });
  },
});
