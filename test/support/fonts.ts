import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/processes.mjs";

const installed = (path) => new Uint8Array(readFileSync(join(ROOT, "node_modules", path)));
const ICONS = "playwright-core/lib/vite/traceViewer";

export const MONO_WOFF2 = installed("@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2");
export const ICONS_TTF = installed(
  `${ICONS}/${readdirSync(join(ROOT, "node_modules", ICONS)).find((name) => name.endsWith(".ttf"))}`,
);

/** Written by fontTools. Its one letter, D, is a cubic curve from 0, 0 by 0.8, 0 and 0.8, 0.6 to 0, 0.6. */
export const BOW_OTF = new Uint8Array(
  Buffer.from(
    [
      "T1RUTwAJAIAAAwAQQ0ZGICQuyD0AAAHYAAAAPE9TLzJBO0KoAAABAAAAAGBjbWFwAAwAlwAAAYQAAAA0aGVhZDAl4YYAAACcAAAA",
      "NmhoZWEFegMiAAAA1AAAACRobXR4AyAAAAAAAhQAAAAGbWF4cAACUAAAAAD4AAAABm5hbWUAlAjfAAABYAAAACRwb3N0AAMAAAAA",
      "AbgAAAAgAAEAAAABAACpPVAjXw889QADA+gAAAAA51vPJwAAAADnW88nAAAAAAJYAlgAAAADAAIAAAAAAAAAAQAAAyD/OAAAAyAA",
      "AADIAlgAAQAAAAAAAAAAAAAAAAAAAAEAAFAAAAIAAAADAyABkAAFAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
      "AAEAAAAAAAAAAAAAAAA/Pz8/AAAARABEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAAAAAAAAIAHgADAAEECQABAAYAAAADAAEE",
      "CQAEAAYAAABCAG8AdwAAAAIAAAADAAAAFAADAAEAAAAUAAQAIAAAAAQABAABAAAARP//AAAARP///70AAQAAAAAAAwAAAAAAAAAA",
      "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEABAEAAQEBBEJvdwABAQEPi4v47PjsBa4Pi8cSsREAAAAAAAAlAAIBAQQR+bQO+bSLFvm0",
      "i/js/bQbDgMgAAAAAAAA",
    ].join(""),
    "base64",
  ),
);
