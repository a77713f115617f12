import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";

export const DEFAULT_FONT_BYTES = Uint8Array.from(atob(inter.slice(inter.indexOf(",") + 1)), (letter) =>
  letter.charCodeAt(0),
);
