/**
 * The parts that a game may do without, and the words that call for each. A word is the name of a type, a field or a
 * format in the cooked files, or any word of the game's code, since a script may spawn what no scene holds.
 * Each is a file of `runtime/features`.
 */
const GAME_FEATURES = {
  shapes: ["Shape", "EditableMesh"],
  booleans: ["operation"],
  materials: ["Material", "MaterialOverride"],
  shaders: ["Shader"],
  lights: ["DirectionalLight", "PointLight", "SpotLight"],
  environment: ["Environment"],
  rendering: ["Rendering", "ReflectionProbe", "cameraTexture"],
  terrain: ["Terrain"],
  foliage: ["Foliage"],
  paint: ["Paint"],
  particles: ["Particles", "ParticleEffect", "spawnEffect"],
  animation: ["Animator"],
  blackboards: ["Blackboard"],
  interfaces: ["Interface"],
  text: ["Text", "Text2D"],
  sprites: ["Sprite", "PointLight2D", "Image", "ImageFile"],
  models: ["model file"],
  audio: ["AudioFile", "SoundEffect", "AudioSource", "AudioSource2D", "playSound"],
  // Colliders alone need no engine: nothing can meet them.
  physics: ["RigidBody", "raycast", "Breakable"],
  fracture: ["Breakable"],
  controllers: ["FirstPersonController", "ThirdPersonController", "PlatformerController2D"],
  navmesh: ["Navmesh", "NavAgent", "NavBounds", "NavExclusion", "NavLink"],
  scripts: ["import plinth-editor"],
  three: ["import three"],
  zod: ["import zod"],
} as const;

export type GameFeatureName = keyof typeof GAME_FEATURES;

export function featuresFor(words: ReadonlySet<string>): GameFeatureName[] {
  const names = Object.keys(GAME_FEATURES) as GameFeatureName[];
  return names.filter((name) => GAME_FEATURES[name].some((word) => words.has(word)));
}
