// The page of a built game. `plinth build` bundles it with only the features that the game uses.
import type { Camera } from "three";
import { activeCameraOf, cameraFor, PlayerInput, viewThrough } from "../../features/play/draw.ts";
import { ViewRenderer } from "../../render/index.ts";
import type { Scene } from "../../scene/index.ts";
import { CookedFiles, fetchRegistry } from "../runtime/cooked-files.ts";
import { Game } from "../runtime/game.ts";
import { openContent } from "../runtime/game-content.ts";
import type { GameFeature } from "../runtime/game-feature.ts";
import { LoadingScreen } from "./loading-screen.ts";
import { overviewOf } from "./overview-camera.ts";

export interface PlayerSetup {
  /** From the page. */
  readonly registry: string;
  readonly features: readonly GameFeature[];
}

function cameraOf(scene: Scene, { clientWidth: width, clientHeight: height }: HTMLElement): Camera {
  const node = activeCameraOf(scene);
  return node ? cameraFor(node, scene.is2d, { width, height }) : overviewOf(scene, width / height);
}

function runFrames(game: Game, renderer: ViewRenderer, screen: HTMLElement, loading: LoadingScreen): void {
  const { three } = renderer;
  let last: number | undefined;
  let fitted = "";
  three.setAnimationLoop((now) => {
    const { clientWidth: width, clientHeight: height } = screen;
    const size = `${width} ${height} ${devicePixelRatio}`;
    if (size !== fitted) {
      three.setPixelRatio(devicePixelRatio);
      three.setSize(width, height);
    }
    const { current } = game;
    const seconds = (now - (last ?? now)) / 1000;
    [fitted, last] = [size, now];
    if (!current || width === 0 || height === 0) return;
    const camera = (): Camera => cameraOf(current.simulation.scene, screen);
    game.advance(seconds, camera);
    renderer.draw(current.world, viewThrough(camera()));
    loading.showDrawn(current.path);
  });
}

async function play({ registry, features }: PlayerSetup, loading: LoadingScreen): Promise<void> {
  const screen = document.getElementById("game") as HTMLElement;
  const canvas = screen.appendChild(document.createElement("canvas"));
  const url = new URL(registry, document.baseURI);
  const files = new CookedFiles(url, await fetchRegistry(url));
  const input = new PlayerInput();
  const content = await openContent(files, features);
  const renderer = new ViewRenderer(content.project.registry, canvas);
  const game = new Game(content, {
    renderer: renderer.three,
    simulate: true,
    input,
    onProgress: (loaded, total) => loading.showProgress(loaded, total),
    onError: (error) => loading.showError(error),
  });
  game.entered.subscribe(() => loading.finish());
  input.listenTo(screen, () => canvas);
  await game.enter(files.registry.entry);
  screen.focus();
  runFrames(game, renderer, screen, loading);
}

export function startPlayer(setup: PlayerSetup): void {
  const loading = new LoadingScreen();
  play(setup, loading).catch((error: unknown) => loading.showError(error));
}
