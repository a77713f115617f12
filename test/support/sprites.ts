import { crc32, deflateSync } from "node:zlib";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type, "latin1"), Buffer.from(data)]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** Writes a PNG without the library that reads it. `rows` are its scan lines as bytes, and `chunks` go before them. */
export function rawPng({ width, height, depth = 8, type = 6, interlaced = false, chunks = {}, rows }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return new Uint8Array(
    Buffer.concat([
      Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
      chunk("IHDR", header),
      ...Object.entries(chunks).map(([name, data]) => chunk(name, data)),
      chunk("IDAT", deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row])))),
      chunk("IEND", []),
    ]),
  );
}

export const INKS = {
  r: [200, 30, 40, 255],
  g: [20, 180, 60, 255],
  b: [30, 60, 220, 255],
  y: [240, 220, 10, 255],
  d: [80, 80, 80, 255],
  /** Half-transparent white. */
  h: [255, 255, 255, 128],
  ".": [255, 0, 255, 0],
};

export const ink = (letter) => INKS[letter].slice(0, 3);

/** A PNG from rows of the letters of `INKS`, each letter a square of `cell` pixels. */
export function png(lines, cell = 1) {
  const repeat = (item) => Array(cell).fill(item);
  const rows = lines.flatMap((line) => repeat([...line].flatMap(repeat).flatMap((letter) => INKS[letter])));
  return rawPng({ width: lines[0].length * cell, height: rows.length, rows });
}

export const FLAT = { space: "2d" };

export const sprite = (id, path, [x, y, z = 0] = [0, 0], fields = {}, more = {}) => ({
  id,
  position: [x, y, z],
  components: { Sprite: { texture: { path }, ...fields } },
  ...more,
});
