export const COMPRESSIONS = ["KHR_draco_mesh_compression", "EXT_meshopt_compression"];

let draco: Promise<unknown> | undefined;

async function loadDraco(): Promise<unknown> {
  const { default: createDecoder } = await import("draco3dgltf/draco_decoder_gltf_nodejs.js");
  // In Node the module finds its own WebAssembly. For a page, the bundler turns this into the asset's URL.
  if (import.meta.url.startsWith("file:")) return createDecoder({});
  return createDecoder({
    locateFile: () => new URL("draco3dgltf/draco_decoder_gltf.wasm", import.meta.url).href,
  });
}

async function loadMeshopt(): Promise<unknown> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

/** The decoders that a model's extensions need, by the names that the reading library asks for. */
export async function loadDecoders(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensions.includes("KHR_draco_mesh_compression")) {
    draco ??= loadDraco();
    decoders["draco3d.decoder"] = await draco.catch((error: unknown) => {
      draco = undefined;
      throw error;
    });
  }
  if (extensions.includes("EXT_meshopt_compression")) decoders["meshopt.decoder"] = await loadMeshopt();
  return decoders;
}
