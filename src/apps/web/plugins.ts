import type { Plugin } from "../../plugin/index.ts";
import { standardIcons } from "../../ui/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";

/** Every feature of the editor. Panels and bar items appear in this order. */
export const webPlugins: readonly Plugin[] = [...headlessPlugins, standardIcons];
