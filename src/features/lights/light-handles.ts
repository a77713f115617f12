import { MathUtils, type Vector3 } from "three";
import {
  circlePoints,
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  type Handle,
  OVERLAY_COLORS,
} from "../../editor/index.ts";
import { DirectionalLight, PointLight, SpotLight } from "./schema.ts";

const STROKE = { color: OVERLAY_COLORS.amber, width: 1.5 };
const FAINT = { ...STROKE, width: 1, opacity: 0.55 };
const UNLIMITED = "unlimited, drag to set";
/** A cone that is wider than this has a rim too far out to draw. */
const WIDEST_SHOWN = 85;

/** A range of zero has no end, so its handle waits at the default distance. */
function shownRange(light: typeof PointLight | typeof SpotLight, range: number): number {
  return range || light.fields.range.default;
}

function rangeHandle(
  light: typeof PointLight | typeof SpotLight,
  range: number,
  origin: Vector3,
  direction: Vector3,
): Handle {
  const value = shownRange(light, range);
  const position = origin.clone().addScaledVector(direction, value);
  return fieldHandle(light as typeof PointLight, "range", {
    value,
    position,
    direction,
    from: origin,
    unset: range === 0 ? UNLIMITED : undefined,
  });
}

function rimRadius(length: number, degrees: number): number {
  return length * Math.tan(MathUtils.degToRad(Math.min(degrees, WIDEST_SHOWN)));
}

export const sunRays = defineVisualiser(DirectionalLight, (_values, { origin, forward, camera, line }) => {
  const pixel = camera.metresPerPixel(origin);
  const ring = circlePoints(origin, forward, 22 * pixel, 32);
  line(ring, STROKE);
  for (const start of ring.filter((_, index) => index % 4 === 1)) {
    line([start, start.clone().addScaledVector(forward, 90 * pixel)], FAINT);
  }
});

export const pointRange = defineVisualiser(PointLight, ({ range }, { origin, camera, line }) => {
  if (range > 0) line(circlePoints(origin, camera.forward, range), STROKE);
});

export const pointHandles = defineHandleProvider(PointLight, ({ range }, { origin, camera }) => [
  rangeHandle(PointLight, range, origin, camera.right.clone()),
]);

export const spotCone = defineVisualiser(
  SpotLight,
  ({ range, innerAngle, outerAngle }, { origin, forward, line }) => {
    const length = shownRange(SpotLight, range);
    const tip = origin.clone().addScaledVector(forward, length);
    const outer = circlePoints(tip, forward, rimRadius(length, outerAngle));
    line(outer, STROKE);
    line(circlePoints(tip, forward, rimRadius(length, Math.min(innerAngle, outerAngle))), FAINT);
    for (const point of outer.filter((_, index) => index % 16 === 8)) line([origin, point], STROKE);
  },
);

export const spotHandles = defineHandleProvider(
  SpotLight,
  (values, { origin, forward, right, up, camera }) => {
    const { range, innerAngle, outerAngle } = values;
    const length = shownRange(SpotLight, range);
    const tip = origin.clone().addScaledVector(forward, length);
    // Whichever way out to the rim lies flatter in the view. The two angles take opposite sides, or they could meet.
    const outwards =
      Math.abs(right.dot(camera.forward)) <= Math.abs(up.dot(camera.forward)) + 0.2 ? right : up;
    const angleHandle = (
      name: "innerAngle" | "outerAngle",
      direction: Vector3,
      more: Partial<Handle>,
    ): Handle => {
      const radius = rimRadius(length, Math.min(values[name], outerAngle));
      return fieldHandle(SpotLight, name, {
        value: values[name],
        position: tip.clone().addScaledVector(direction, radius),
        direction,
        quantity: "angle",
        valueAfter: (distance) => MathUtils.radToDeg(Math.atan2(radius + distance, length)),
        ...more,
      });
    };
    return [
      angleHandle("innerAngle", outwards.clone().negate(), {
        spec: { ...SpotLight.fields.innerAngle, max: outerAngle },
      }),
      angleHandle("outerAngle", outwards, {
        edit: (angle) => ({
          "components.SpotLight.outerAngle": angle,
          "components.SpotLight.innerAngle": Math.min(innerAngle, angle),
        }),
      }),
      rangeHandle(SpotLight, range, origin, forward),
    ];
  },
);
