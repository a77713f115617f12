/**
 * Shaders have few texture units, so all probes share one atlas. A probe's row holds a sharp panorama, and then four of
 * half the size, each for a rougher surface. Each goes on a little past its edges, so that filtering has no seam.
 */
export const PROBE_ATLAS = { width: 1024, rowHeight: 256, rows: 8, cubeSide: 128 };

const PANORAMAS = /* glsl */ `
  const vec2 PROBE_INSIDE = vec2(0.98, 0.96);

  // Its corner and size within a row.
  vec4 probePanorama(int level) {
    return level == 0 ? vec4(0.0, 0.0, 0.5, 1.0) : vec4(0.5 + 0.25 * float((level - 1) % 2), 0.5 * float((level - 1) / 2), 0.25, 0.5);
  }
`;

export const PROBE_FILTER_SHADER = /* glsl */ `
  ${PANORAMAS}
  uniform samplerCube cube;
  varying vec2 vClip;

  void main() {
    vec2 place = vClip * 0.5 + 0.5;
    int level = place.x < 0.5 ? 0 : 1 + int(place.x >= 0.75) + 2 * int(place.y >= 0.5);
    vec4 panorama = probePanorama(level);
    vec2 angles = ((place - panorama.xy) / panorama.zw - 0.5) / PROBE_INSIDE * vec2(6.2831853, 3.1415927);
    vec3 middle = vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
    vec3 across = vec3(-sin(angles.x), 0.0, cos(angles.x));
    float spread = pow(float(level) / 4.0, 2.0) * 1.4;
    int taps = level == 0 ? 1 : 16;
    float blur = log2(max(spread * ${PROBE_ATLAS.cubeSide / 4}.0, 1.0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < taps; tap++) {
      float turn = float(tap) * 2.39996;
      float tilt = spread * (float(tap) + 0.5) / 16.0;
      vec3 ray = middle * cos(tilt) + (across * cos(turn) + cross(middle, across) * sin(turn)) * sin(tilt);
      sum += min(textureLod(cube, ray, blur).rgb, 64.0);
    }
    gl_FragColor = vec4(sum / float(taps), 1.0);
  }
`;

export const PROBE_DECLARATIONS = /* glsl */ `
  ${PANORAMAS}
  uniform sampler2D probeAtlas;
  uniform int probeCount;
  // From the world to the probe's place and turn.
  uniform mat4 probeSpaces[${PROBE_ATLAS.rows}];
  // Half its size, and how far it fades. That is negative if it does not fit reflections to its box.
  uniform vec4 probeBoxes[${PROBE_ATLAS.rows}];
  uniform float probeRows[${PROBE_ATLAS.rows}];

  vec3 probeLevel(float row, vec2 angles, int level) {
    vec4 panorama = probePanorama(level);
    vec2 place = panorama.xy + panorama.zw * (angles * PROBE_INSIDE + 0.5);
    return textureLod(probeAtlas, vec2(place.x, (row + place.y) / ${PROBE_ATLAS.rows}.0), 0.0).rgb;
  }

  vec3 probeLight(float row, vec3 ray, float blur) {
    vec2 angles = vec2(atan(ray.z, ray.x + 1e-7) / 6.2831853, asin(clamp(ray.y, -1.0, 1.0)) / 3.1415927);
    // Three's smoothest surface has a roughness just above zero, and should be a mirror.
    float level = clamp((blur - 0.06) * 4.25, 0.0, 3.999);
    return mix(probeLevel(row, angles, int(level)), probeLevel(row, angles, int(level) + 1), fract(level));
  }
`;

export const PROBE_REFLECTION = /* glsl */ `
  #ifdef STANDARD
    vec4 probedPoint = vec4(((vec4(geometryPosition, 1.0) - viewMatrix[3]) * viewMatrix).xyz, 1.0);
    vec3 probedRay = mix(reflect(-geometryViewDir, geometryNormal), geometryNormal, pow4(material.roughness));
    probedRay = (vec4(probedRay, 0.0) * viewMatrix).xyz;
    for (int probe = 0; probe < probeCount; probe++) {
      vec4 box = probeBoxes[probe];
      vec3 point = (probeSpaces[probe] * probedPoint).xyz;
      float share = 1.0 - smoothstep(0.0, abs(box.w), length(max(abs(point) - box.xyz, 0.0)));
      if (share <= 0.0) continue;
      vec3 ray = mat3(probeSpaces[probe]) * probedRay;
      if (box.w > 0.0) {
        vec3 toSides = max(box.xyz - point * sign(ray), 0.0) / max(abs(ray), 1e-6);
        ray = point + ray * max(min(min(toSides.x, toSides.y), toSides.z), 1e-3);
      }
      radiance = mix(radiance, probeLight(probeRows[probe], normalize(ray * mat3(probeSpaces[probe])), material.roughness), share);
    }
  #endif
`;
