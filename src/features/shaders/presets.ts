/** What a new file starts as, by the type that `asset.create` is given. */
export const PRESET_TEXTS = {
  Shader: `
tint = colorParam(#cccccc)
surface(color: tint)`,

  UnlitShader: `
tint = colorParam(#ffffff)
surface(color: tint, lighting: "unlit")`,

  WaterShader: `
shallowColor = colorParam(#38d6c4)
deepColor = colorParam(#085a86)
clarity = floatParam(1.4, min: 0.05, max: 5, tooltip: "The depth in metres at which the bed is lost")
skyColor = colorParam(#a8dcf0, tooltip: "What the water shows at a glancing angle")
foamColor = colorParam(#ffffff)
foamWidth = floatParam(0.3, min: 0.01, max: 2, tooltip: "The depth in metres that foam reaches out to")
waveScale = floatParam(1.6, min: 0.1, max: 8, tooltip: "Waves in a metre")
waveHeight = floatParam(0.09, min: 0, max: 0.4)
speed = floatParam(0.35, min: 0, max: 2)

clock = time * speed
// Two layers that drift against each other
swell = noise(position + clock * [0.6, 0.5, 0.3], scale: waveScale)
chop = noise(position - clock * [0.4, 0.6, 0.5], scale: waveScale * 2.7)
waves = swell + chop * 0.4
ripples = bump(waves, strength: waveHeight)
// Thin bright lines along the crests
glints = smoothstep(0.035, 0, abs(waves - 0.8)) * swell

gap = depthGap
murk = smoothstep(0, clarity, gap.below)
// 0 at the shore, and 1 where the foam ends
shore = gap.below / foamWidth
// Lines that roll in, broken up by the waves
lines = sin(shore * 11 + clock * 7 + swell * 7) * 0.22
foam = smoothstep(0.66, 0.56, shore + lines + (chop - 0.5) * 0.9)

sheen = saturate(fresnel(4, normal: ripples) * 0.7 + glints * 0.2)
water = mix(mix(shallowColor, deepColor, murk), skyColor, sheen)

surface(
  color: mix(water, foamColor, foam),
  roughness: mix(0.14, 0.9, foam),
  normal: ripples,
  alpha: max(mix(0.5, 0.96, murk), foam),
  blend: "blend",
)

comment wavesPart "Waves" at [-4350, 210] size [1770, 630]
comment colourPart "Color, by depth and angle" at [-2290, -90] size [1770, 700]
comment foamPart "Foam at the shore" at [-2510, 710] size [2210, 490]
layout {
  surface [0, 300]  water [-720, 0]  foam [-500, 800] preview  ripples [-2780, 300]  waves [-3000, 300]  gap [-2480, 800]
  swell preview  chop preview  glints preview  lines preview
}`,

  DissolveShader: `
amount = floatParam(0.45, min: 0, max: 1, tooltip: "0 is whole, and 1 is gone")
sway = floatParam(0, min: 0, max: 0.5, tooltip: "How far Amount swings by itself while the scene runs")
tint = colorParam(#5d6678)
edgeColor = colorParam(#ff6a1a)
edgeWidth = floatParam(0.08, min: 0.005, max: 0.3)
glow = floatParam(6, min: 0, max: 20)
scale = floatParam(2.5, min: 0.2, max: 20, tooltip: "Holes in a metre")

pattern = fractalNoise(scale: scale, layers: 3)
level = amount + sin(time) * sway
// How far this point is from burning away
left = pattern - mix(-edgeWidth, 1.001, level)
ember = smoothstep(edgeWidth, 0, left)

surface(
  color: tint * smoothstep(0, edgeWidth * 2, left),
  roughness: 0.55,
  emission: edgeColor * (pow(ember, 2) * glow),
  alpha: step(0, left),
  blend: "cutout",
  sides: "both",
)
layout { pattern preview  ember preview }`,

  ShaderFunction: `
value = input(0.5)
result = output(value)`,
};

export type PresetName = keyof typeof PRESET_TEXTS;
