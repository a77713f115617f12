/** A Radiance image with no compression. `colorAt` takes shares of its width and height, and gives linear light. */
export function hdr(colorAt, width = 64, height = 32) {
  const pixels = Array.from({ length: width * height }, (_, index) => {
    const color = colorAt(((index % width) + 0.5) / width, (Math.floor(index / width) + 0.5) / height);
    const exponent = Math.floor(Math.log2(Math.max(...color))) + 1;
    return [...color.map((light) => Math.floor((light / 2 ** exponent) * 256)), exponent + 128];
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return new Uint8Array([...Buffer.from(header), ...pixels.flat()]);
}
