// The GLSL that nodes call. A program gets only what it uses. Each entry may use those before it.

const LIBRARY: Record<string, string> = {
  gUv: "varying vec2 gUv;",
  gMetres: "varying vec2 gMetres;",
  gPosition: "varying vec3 gPosition;",
  gLocal: "varying vec3 gLocal;",
  gFacing: "varying vec3 gFacing;",
  gColor: "varying vec4 gColor;",
  graphTime: "uniform float graphTime;",
  gNormal: /* glsl */ `vec3 gNormal() {
  #if defined(DOUBLE_SIDED) && defined(GRAPH_FRAGMENT)
  if (!gl_FrontFacing) return -normalize(gFacing);
  #endif
  return normalize(gFacing);
}`,
  gView: /* glsl */ `vec3 gView() {
  return isOrthographic ? transpose(viewMatrix)[2].xyz : normalize(cameraPosition - gPosition);
}`,
  gWiden: /* glsl */ `vec4 gWiden(float x) { return vec4(x); }
vec4 gWiden(vec2 x) { return vec4(x, 0.0, 0.0); }
vec4 gWiden(vec3 x) { return vec4(x, 0.0); }
vec4 gWiden(vec4 x) { return x; }`,
  gPower: "float gPower(float x, float power) { return pow(max(x, 1e-9), power); }",
  gTurn: "vec2 gTurn(vec2 p, float angle) { return p * cos(angle) + vec2(-p.y, p.x) * sin(angle); }",
  gPolar: "vec2 gPolar(vec2 p) { return vec2(length(p), atan(p.y, p.x + 1e-9) / 6.2831853 + 0.5); }",
  // In whole numbers, so that every graphics card gives the same pattern.
  gHash: /* glsl */ `vec3 gHash(vec3 cell) {
  uvec3 whole = uvec3(ivec3(cell));
  uint seed = whole.x * 0x9e3779b1u + whole.y * 0x85ebca77u + whole.z * 0xc2b2ae3du + 0x27d4eb2fu;
  seed = (seed ^ (seed >> 15)) * 0x2c1b3c6du;
  seed = (seed ^ (seed >> 13)) * 0x297a2d39u;
  seed ^= seed >> 16;
  return vec3(uvec3(seed, seed >> 10, seed >> 20) & 1023u) / 1023.0;
}`,
  gSlope: /* glsl */ `float gSlope(vec3 p, vec3 corner) { return dot(gHash(corner) * 2.0 - 1.0, p - corner); }`,
  gNoise: /* glsl */ `float gNoise(vec3 p) {
  vec3 c = floor(p), f = p - c;
  vec3 eased = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  vec2 o = vec2(0.0, 1.0);
  vec4 low = vec4(gSlope(p, c), gSlope(p, c + o.xyx), gSlope(p, c + o.xxy), gSlope(p, c + o.xyy));
  vec4 high = vec4(gSlope(p, c + o.yxx), gSlope(p, c + o.yyx), gSlope(p, c + o.yxy), gSlope(p, c + o.yyy));
  vec4 alongX = mix(low, high, eased.x);
  vec2 alongY = mix(alongX.xz, alongX.yw, eased.y);
  return saturate(0.5 + 0.8 * mix(alongY.x, alongY.y, eased.z));
}`,
  gFractal: /* glsl */ `float gFractal(vec3 p, float layers, float gain) {
  float sum = 0.0, energy = 0.0, weight = 1.0;
  for (float layer = 0.0; layer < clamp(layers, 1.0, 8.0); layer++) {
    float share = weight * min(max(layers, 1.0) - layer, 1.0);
    sum += share * (gNoise(p) - 0.5);
    energy += share * share;
    weight *= gain;
    p = p * 2.0 + 17.3;
  }
  return saturate(0.5 + sum * inversesqrt(energy));
}`,
  gCells: /* glsl */ `vec3 gCells(vec3 p, float jitter) {
  vec3 found = vec3(9.0, 9.0, 0.0);
  for (int i = 0; i < 27; i++) {
    vec3 cell = floor(p) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
    vec3 chance = gHash(cell);
    float far = distance(p, cell + 0.5 + (chance - 0.5) * saturate(jitter));
    if (far < found.x) found = vec3(far, found.x, fract(dot(chance, vec3(7.0, 13.0, 29.0))));
    else found.y = min(found.y, far);
  }
  return vec3(found.x, found.y - found.x, found.z);
}`,
  gBox: /* glsl */ `float gBox(vec2 p, vec2 reach) {
  vec2 beyond = abs(p) - reach;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}`,
  gSegment:
    "float gSegment(vec2 p, vec2 end) { return distance(p, end * saturate(dot(p, end) / max(dot(end, end), 1e-9))); }",
  gSmoothMin: /* glsl */ `float gSmoothMin(float a, float b, float smoothing) {
  float overlap = max(smoothing - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / (4.0 * max(smoothing, 1e-9));
}`,
  gLuminance: "float gLuminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }",
  gFromHsv: /* glsl */ `vec3 gFromHsv(vec3 hsv) {
  vec3 sector = mod(hsv.x * 6.0 + vec3(5.0, 3.0, 1.0), 6.0);
  return hsv.z * (1.0 - hsv.y * saturate(min(sector, 4.0 - sector)));
}`,
  gToHsv: /* glsl */ `vec3 gToHsv(vec3 c) {
  float most = max(c.r, max(c.g, c.b)), spread = most - min(c.r, min(c.g, c.b));
  vec3 sectors = (c.gbr - c.brg) / max(spread, 1e-9) + vec3(0.0, 2.0, 4.0);
  float hue = most == c.r ? sectors.x : most == c.g ? sectors.y : sectors.z;
  return vec3(fract(hue / 6.0), spread / max(most, 1e-9), most);
}`,
  gTriplanar: /* glsl */ `vec4 gTriplanar(sampler2D image, vec3 p, vec3 facing, float sharpness) {
  vec3 weights = pow(abs(facing) + 1e-4, vec3(sharpness));
  vec3 side = step(0.0, facing) * 2.0 - 1.0;
  vec4 sum = weights.x * texture2D(image, vec2(-side.x * p.z, -p.y))
    + weights.y * texture2D(image, vec2(p.x, side.y * p.z))
    + weights.z * texture2D(image, vec2(side.z * p.x, -p.y));
  return sum / (weights.x + weights.y + weights.z);
}`,
  gUphill: /* glsl */ `vec3 gUphill(float value, vec3 facing) {
  vec3 across = dFdx(gPosition), up = dFdy(gPosition);
  vec3 first = cross(up, facing), second = cross(facing, across);
  float area = dot(across, first);
  return area == 0.0 ? vec3(0.0) : (dFdx(value) * first + dFdy(value) * second) / area;
}`,
  gBump: "vec3 gBump(float height, vec3 facing) { return normalize(facing - gUphill(height, facing)); }",
  // Coordinates run down an image, and a normal map's green runs up.
  gNormalMap: /* glsl */ `vec3 gNormalMap(sampler2D image, vec2 place, float strength, vec3 facing) {
  vec3 tilt = texture2D(image, place).xyz * 2.0 - 1.0;
  vec3 across = gUphill(place.x, facing), down = gUphill(place.y, facing);
  vec3 lean = across * tilt.x / max(length(across), 1e-9) - down * tilt.y / max(length(down), 1e-9);
  return normalize(facing * tilt.z + lean * strength);
}`,
};

export function mentions(code: string, name: string): boolean {
  return new RegExp(`\\b${name}\\b`).test(code);
}

/** The declarations that some code needs. */
export function libraryFor(code: string): string {
  let needed = "";
  for (const [name, text] of Object.entries(LIBRARY).toReversed())
    if (mentions(needed + code, name)) needed = `${text}\n${needed}`;
  return needed;
}
