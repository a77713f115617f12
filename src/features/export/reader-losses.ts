// What is in the file, but is lost on the program that it is meant for.
import type { GLTF } from "@gltf-transform/core";
import { listNames } from "./list-names.ts";
import type { Preset } from "./presets.ts";

type Loss = (json: GLTF.IGLTF, preset: Preset) => string | false | undefined;

interface Lights {
  readonly lights: readonly { readonly name?: string; readonly range?: number }[];
}

function texturesOf(material: GLTF.IMaterial): GLTF.ITextureInfo[] {
  const { baseColorTexture, metallicRoughnessTexture } = material.pbrMetallicRoughness ?? {};
  const { normalTexture, emissiveTexture, occlusionTexture } = material;
  return [
    baseColorTexture,
    metallicRoughnessTexture,
    normalTexture,
    emissiveTexture,
    occlusionTexture,
  ].flatMap((info) => info ?? []);
}

function tilingOf(info: GLTF.ITextureInfo | undefined): string | undefined {
  return JSON.stringify(info?.extensions?.KHR_texture_transform);
}

/** Undefined if none of them passes the test. */
function namesOf<T extends { readonly name?: string }>(
  items: readonly T[] | undefined,
  test: (item: T) => boolean,
): string | undefined {
  const names = items?.filter(test).map(({ name }) => name ?? "unnamed") ?? [];
  return names.length > 0 ? listNames(names) : undefined;
}

const unreadExtensions: Loss = ({ extensionsUsed = [] }, { title, reads }) => {
  const unread = extensionsUsed.filter((extension) => !reads(extension));
  return (
    unread.length > 0 && `${title} does not read ${unread.join(", ")}, which the file holds all the same.`
  );
};

const ownTilings: Loss = ({ materials }, { title, hasOneTiling }) => {
  const names = namesOf(materials, (material) =>
    texturesOf(material).some(
      (info) => tilingOf(info) !== tilingOf(material.pbrMetallicRoughness?.baseColorTexture),
    ),
  );
  return (
    hasOneTiling &&
    names &&
    `${title} takes a material's tiling from its base texture alone, which changes ${names}.`
  );
};

const secondUvs: Loss = ({ materials }, { title, hasSecondUvs }) => {
  const names = namesOf(
    materials,
    (material) => new Set(texturesOf(material).map(({ texCoord = 0 }) => texCoord)).size > 1,
  );
  return (
    !hasSecondUvs &&
    names &&
    `${title} may lay all textures of a material on one set of UVs, which changes ${names}.`
  );
};

const lightRanges: Loss = ({ extensions }, { title, ignoresLightRange }) => {
  const names = namesOf(
    (extensions?.KHR_lights_punctual as Lights | undefined)?.lights,
    ({ range }) => range !== undefined,
  );
  return (
    ignoresLightRange &&
    names &&
    `${title} does not read the range of a light, so these shine farther: ${names}.`
  );
};

const namesAsOrders: Loss = ({ nodes }, { title, specialNames }) => {
  const names = specialNames && namesOf(nodes, ({ name = "" }) => specialNames.pattern.test(name));
  return (
    names && `${title} changes or removes nodes by the suffix of their name: ${names}. ${specialNames.remedy}`
  );
};

export function readerLosses(json: GLTF.IGLTF, preset: Preset): string[] {
  return [unreadExtensions, ownTilings, secondUvs, lightRanges, namesAsOrders].flatMap(
    (loss) => loss(json, preset) || [],
  );
}
