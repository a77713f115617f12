// The sky and fog are given as they should look. Drawn into a buffer of light, they are tone mapped with all else, so
// they must go in as the light that the default tone mapping turns back into them. White would be endless light.
import type { Color } from "three";

const [KNEE, BRIGHTEST, TOE] = [0.76, 0.9, 0.04];

export const SHOWN_AS_LIGHT_GLSL = /* glsl */ `
  vec3 shownAsLight(vec3 shown) {
    float peak = max(max(shown.r, shown.g), shown.b);
    float room = 1.0 - ${KNEE};
    if (peak > ${KNEE}) shown *= max(room * room / (1.0 - min(peak, ${BRIGHTEST})) + ${KNEE} - room, peak) / peak;
    float least = max(min(min(shown.r, shown.g), shown.b), 0.0);
    return shown + (least < ${TOE} ? 0.4 * sqrt(least) - least : ${TOE});
  }
`;

export function shownAsLight(shown: Color): Color {
  const peak = Math.max(shown.r, shown.g, shown.b);
  const room = 1 - KNEE;
  if (peak > KNEE)
    shown.multiplyScalar(
      Math.max((room * room) / (1 - Math.min(peak, BRIGHTEST)) + KNEE - room, peak) / peak,
    );
  const least = Math.min(shown.r, shown.g, shown.b);
  return shown.addScalar(least < TOE ? 0.4 * Math.sqrt(least) - least : TOE);
}
