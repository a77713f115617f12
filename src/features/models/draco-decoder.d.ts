// The package's main module would bring its encoder into the page as well.
declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  export default function createDecoder(options: { locateFile?(): string }): Promise<unknown>;
}
