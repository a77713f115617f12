export { activeCameraOf, cameraFor, earOf, viewThrough } from "./game-camera.ts";
export { type GameLayer, GameLayers, gameLayers, type LayerHost } from "./game-layers.ts";
export { PlayerInput } from "./player-input.ts";
