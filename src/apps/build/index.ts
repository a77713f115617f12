import { resolve } from "node:path";
import type { BuildReport } from "../../features/cook/commands.ts";
import { hasSuffix } from "../../project/index.ts";
import { isInside } from "../node/index.ts";
import { bundlePlayer } from "./bundle-player.ts";
import { type CookedGame, cookGame, type Files, type GameCookOptions } from "./cook-game.ts";
import { writeOutputFolder, writeZip } from "./output-folder.ts";
import { playerPage } from "./player-page.ts";

export { type CookedGame, cookGame };

export interface BuildOptions extends GameCookOptions {
  /** A folder or, if it ends in .zip, an archive. */
  readonly output: string;
  /** Also writes an archive beside the folder. */
  readonly zip?: boolean | undefined;
  /** False writes only the registry and its packages, for a game that has its own page. */
  readonly withPlayer: boolean;
}

function sizeOf(files: Files): number {
  return [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
}

async function playerFiles(game: CookedGame): Promise<Files> {
  const player = await bundlePlayer(game);
  return new Map([
    ...player.files,
    ["index.html", new TextEncoder().encode(playerPage(game.registry.name, player))],
  ]);
}

function cameraWarnings({ words }: CookedGame): string[] {
  const hasCamera = [...words].some((word) => /^Camera(2D)?$|Controller(2D)?$/.test(word));
  return hasCamera ? [] : ["No scene has a camera or a character, so the game shows its level from above."];
}

/** Nothing is written unless the whole game cooks. */
export async function buildGame(folder: string, options: BuildOptions): Promise<BuildReport> {
  const { output, zip, withPlayer } = options;
  const game = await cookGame(folder, options);
  const player: Files = withPlayer ? await playerFiles(game) : new Map();
  const files: Files = new Map([...game.files, ...player]);
  const isArchive = hasSuffix(output, ".zip");
  const archive = isArchive ? output : zip ? `${resolve(output)}.zip` : undefined;
  if (!isArchive) await writeOutputFolder(output, files, isInside(resolve(folder), resolve(output)));
  if (archive) await writeZip(archive, files);
  return {
    outputs: [...(isArchive ? [] : [output]), ...(archive ? [archive] : [])],
    size: sizeOf(files),
    playerSize: sizeOf(player),
    // A script that imports three keeps all of it, but every game has some.
    features: game.registry.features.filter((name) => name !== "three"),
    assets: game.included,
    warnings: [...game.warnings, ...(withPlayer ? cameraWarnings(game) : [])],
  };
}
