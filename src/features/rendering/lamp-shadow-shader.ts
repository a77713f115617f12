/** The atlas has a row for each lamp, and in it the six sides of a cube along the world's axes. */
export const SHADOW_ATLAS = {
  side: 512,
  rows: 6,
  near: 0.05,
  /** Each side sees a little more than a right angle, so that a blur never reads its neighbour. */
  halfView: 1.02,
};

const { side, rows, near, halfView } = SHADOW_ATLAS;

/** Its `forward` and `up` are those of `SIDES` in the pass. */
export const LAMP_SHADOW_GLSL = /* glsl */ `
  uniform highp sampler2DShadow lampShadowAtlas;

  float lampShadow(vec2 rowAndFar, vec3 fromLamp, vec3 surfaceNormal) {
    float texel = ${(2 * halfView) / side};
    vec3 ray = (vec4(fromLamp + surfaceNormal * length(fromLamp) * texel * 2.5, 0.0) * viewMatrix).xyz;
    vec3 size = abs(ray);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    vec3 forward = vec3(0.0);
    forward[axis] = sign(ray[axis]);
    vec3 up = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec2 onSide = vec2(dot(ray, cross(forward, up)), dot(ray, up)) / (size[axis] * ${halfView}) * 0.5 + 0.5;
    vec2 corner = vec2(float(axis * 2) + step(ray[axis], 0.0), rowAndFar.x);
    float away = size[axis] * 0.995;
    if (away >= rowAndFar.y) return 1.0;
    float depth = rowAndFar.y * (away - ${near}) / (away * (rowAndFar.y - ${near}));
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
      vec2 shift = (vec2(tap % 2, tap / 2) - 0.5) * ${1.5 / side};
      lit += textureLod(lampShadowAtlas, vec3((corner + onSide + shift) / vec2(6, ${rows}), depth), 0.0);
    }
    return lit / 4.0;
  }
  #define LAMP_SHADE lampShadow
`;
