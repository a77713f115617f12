import { decode } from "fast-png";

/** Hides all that lies over a view's picture: its buttons, icons and gizmos, and toasts. */
const PICTURE_ALONE =
  "body * { visibility: hidden !important } [data-pictured] { visibility: visible !important }";

/** What a canvas shows, as `{width, height, at(x, y)}`. */
export async function pictureOf(canvas) {
  await canvas.evaluate((element) => element.setAttribute("data-pictured", ""));
  const { x, y, width, height } = await canvas.boundingBox();
  const clip = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
  const { data, channels } = decode(await canvas.page().screenshot({ clip, style: PICTURE_ALONE }));
  const at = (across, down) => {
    const start = (Math.floor(down) * clip.width + Math.floor(across)) * channels;
    return [data[start], data[start + 1], data[start + 2]];
  };
  return { width: clip.width, height: clip.height, at };
}

/** The share of pixels that differ visibly between two pictures of one size. The dock's frame tints the outermost. */
export function differenceOf(first, second, step = 6) {
  if (first.width !== second.width || first.height !== second.height)
    throw new Error(`Pictures of ${first.width}×${first.height} and ${second.width}×${second.height}`);
  let count = 0;
  for (let y = 1; y < first.height - 1; y++) {
    for (let x = 1; x < first.width - 1; x++) {
      const other = second.at(x, y);
      if (first.at(x, y).some((value, channel) => Math.abs(value - other[channel]) > step)) count++;
    }
  }
  return count / (first.width * first.height);
}
