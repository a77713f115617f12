// The framing of images and sounds, written from their specifications. Only the WAV and the HDR would decode.
const join = (...parts) =>
  new Uint8Array(
    Buffer.concat(parts.map((part) => Buffer.from(part, typeof part === "string" ? "latin1" : undefined))),
  );
const word = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const chunk = (tag, body) => join(tag, word(body.length), body);
const oggPage = (flags, body) => join("OggS", [0, flags], Buffer.alloc(20), [1, body.length], body);
const mp3Frame = (body = "") => join([0xff, 0xfb, 0x90, 0], body, Buffer.alloc(413 - body.length));
const hdrRow = join([2, 2, 0, 8], [136, 9], [136, 9], [8, 1, 2, 3, 4, 5, 6, 7, 8], [136, 128]);

/** Each is 8 × 2 pixels. The JPEG holds a thumbnail's end marker, and a stuffed byte in its scan. */
export const IMAGES = {
  "a.jpg": join(
    [0xff, 0xd8, 0xff, 0xe1, 0, 4, 0xff, 0xd9],
    [0xff, 0xc0, 0, 11, 8, 0, 2, 0, 8, 1, 1, 0x11, 0],
    [0xff, 0xda, 0, 2, 7, 0xff, 0, 7, 0xff, 0xd9],
  ),
  "a.webp": chunk("RIFF", join("WEBP", chunk("VP8L", join([0x2f], word(7 | (1 << 14)), [0])))),
  "a.hdr": join("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n", hdrRow, hdrRow),
};

export const SOUNDS = {
  "a.wav": chunk(
    "RIFF",
    join(
      "WAVE",
      chunk("fmt ", join([1, 0, 1, 0], word(8000), word(8000), [1, 0, 8, 0])),
      chunk("data", Buffer.alloc(80, 128)),
    ),
  ),
  "a.ogg": join(oggPage(2, "\x01vorbis and so on"), oggPage(0, "middle"), oggPage(4, "end")),
  "a.mp3": join(
    "ID3\x03\0\0\0\0\0\x04tags",
    mp3Frame(`${"\0".repeat(32)}Info\0\0\0\x01\0\0\0\x03`),
    mp3Frame(),
    mp3Frame(),
  ),
};
