const [columns, rows, slots] = [24, 16, 64];

/**
 * One float texture holds each tile's list, ended by −1, and from the texel `lampsAt` four texels for each lamp:
 * place and range, colour and outer cone, axis and inner cone, and its shadow. Places are in the view's space.
 */
export const LAMP_LAYOUT = {
  width: 256,
  columns,
  rows,
  slots,
  lampsAt: (columns * rows * slots) / 4,
  mostLamps: 1024,
};

export const LAMP_DECLARATIONS = /* glsl */ `
  uniform highp sampler2D lampData;
  uniform bool hasLamps;
  uniform mat4 lampProjection;

  vec4 lampTexel(int at) {
    return texelFetch(lampData, ivec2(at % ${LAMP_LAYOUT.width}, at / ${LAMP_LAYOUT.width}), 0);
  }
`;

export const LAMP_LOOP = /* glsl */ `
  vec4 lampClip = lampProjection * vec4(geometryPosition, 1.0);
  vec2 lampTiles = vec2(${columns}, ${rows});
  ivec2 lampTile = ivec2(clamp((lampClip.xy / lampClip.w * 0.5 + 0.5) * lampTiles, vec2(0.0), lampTiles - 0.5));
  int lampList = (lampTile.y * ${columns} + lampTile.x) * ${slots / 4};
  for (int lampSlot = 0; lampSlot < (hasLamps ? ${slots} : 0); lampSlot++) {
    int lampIndex = int(lampTexel(lampList + lampSlot / 4)[lampSlot % 4]);
    if (lampIndex < 0) break;
    int lampAt = ${LAMP_LAYOUT.lampsAt} + lampIndex * 4;
    vec4 lampPlace = lampTexel(lampAt);
    bool lampIsSun = lampPlace.w < 0.0;
    vec3 toLamp = lampIsSun ? lampPlace.xyz : lampPlace.xyz - geometryPosition;
    float lampDistance = length(toLamp);
    if (lampPlace.w > 0.0 && lampDistance >= lampPlace.w) continue;
    vec4 lampColor = lampTexel(lampAt + 1);
    vec4 lampAxis = lampTexel(lampAt + 2);
    directLight.direction = toLamp / lampDistance;
    float lampStrength = getSpotAttenuation(lampColor.w, lampAxis.w, dot(directLight.direction, lampAxis.xyz));
    if (!lampIsSun) lampStrength *= getDistanceAttenuation(lampDistance, lampPlace.w, 2.0);
    #ifdef LAMP_SHADE
      vec4 lampShade = lampTexel(lampAt + 3);
      if (lampShade.x >= 0.0 && lampStrength > 0.0 && receiveShadow)
        lampStrength *= LAMP_SHADE(lampShade.xy, -toLamp, nonPerturbedNormal);
    #endif
    if (lampStrength <= 0.0) continue;
    directLight.color = lampColor.rgb * lampStrength;
    directLight.visible = true;
    RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
  }
`;
