export { activeCameraOf, cameraFor, earOf, viewThrough } from "./game-camera.ts";
export { PlayerInput } from "./player-input.ts";
