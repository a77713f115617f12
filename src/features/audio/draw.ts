export * from "./decode-sound.ts";
export { SceneSound } from "./scene-sound.ts";
export { bufferOf } from "./synthesise.ts";
