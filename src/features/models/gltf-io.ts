import { Logger, type PlatformIO, WebIO } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMeshPrimitiveRestart,
  KHRONOS_EXTENSIONS,
  KHRXMP,
} from "@gltf-transform/extensions";

/** Those that both the viewport and an export can honour. A model that uses another is told so. */
const EXTENSIONS = [
  ...KHRONOS_EXTENSIONS.filter((extension) => extension !== KHRXMP && extension !== KHRMeshPrimitiveRestart),
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
];

export function isKnownExtension(name: string): boolean {
  return EXTENSIONS.some((extension) => extension.EXTENSION_NAME === name);
}

/** Without the methods that take a URL: all bytes come through the project's file system. */
export function createIO(): Omit<PlatformIO, "read" | "readAsJSON"> {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
}
