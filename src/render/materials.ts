import {
  HalfFloatType,
  LinearMipmapLinearFilter,
  type Material,
  MeshBasicMaterial,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type ResourceReference, resourceKey } from "../document/index.ts";
import { Cell, type Registry } from "../plugin/index.ts";
import {
  DEFAULT_SURFACE,
  type EmbeddedMaterial,
  isEmbeddedMaterial,
  type MaterialSource,
  PLACEHOLDER_MATERIAL,
  type Scene,
} from "../scene/index.ts";
import { AssetWatch, type TrackWork } from "./asset-watch.ts";
import { GridMaterial } from "./grid-material.ts";
import {
  embeddedMaterialBuilders,
  type ResourceMaterialBuilder,
  resourceMaterialBuilders,
} from "./material-builders.ts";
import { traitsOf } from "./material-inputs.ts";

/** Batches hold one of these, so that a material can arrive late or change type without their being rebuilt. */
export type MaterialSlot = Cell<Material>;

/** Gives a restyled part a material that its style makes and frees. */
export class OwnMaterial implements EmbeddedMaterial {
  readonly embedded = "own";

  constructor(readonly slot: MaterialSlot) {}
}

/** The materials that do not belong to any one scene. */
export class SharedMaterials {
  readonly grid: MaterialSlot = new Cell<Material>(new GridMaterial(DEFAULT_SURFACE));
  readonly placeholder: MaterialSlot = new Cell<Material>(
    new GridMaterial({ color: "#ff2fc8", emissive: "#701058", roughness: 1 }),
  );
  readonly pending = new MeshBasicMaterial({ visible: false });
  private readonly embedded = new WeakMap<EmbeddedMaterial, MaterialSlot>([
    [PLACEHOLDER_MATERIAL, this.placeholder],
  ]);
  private building: Promise<unknown> = Promise.resolve();

  /** `report` gets each build that is begun, to wait for it and to report its failure. */
  constructor(
    readonly registry: Registry,
    private readonly renderer: WebGLRenderer,
    private readonly report: TrackWork,
  ) {}

  slotFor(source: EmbeddedMaterial): MaterialSlot {
    const known = this.embedded.get(source);
    if (known) return known;
    const builder = this.registry.find(embeddedMaterialBuilders, source.embedded);
    if (!builder) return this.placeholder;
    const slot = new Cell<Material>(this.pending);
    this.embedded.set(source, slot);
    const build = builder.build(source, this.renderer).then(
      (material) => slot.set(material),
      (error: unknown) => {
        slot.set(this.placeholder.value);
        throw error;
      },
    );
    this.track(build);
    return slot;
  }

  readonly track: TrackWork = (build) => {
    this.building = Promise.allSettled([this.building, build]).then(() => undefined);
    this.report(build);
  };

  /** Resolves when every material that has been asked for has arrived or failed. */
  async built(): Promise<void> {
    await this.building;
  }
}

interface ResourceMaterial {
  readonly reference: ResourceReference;
  readonly slot: MaterialSlot;
  builder: ResourceMaterialBuilder | undefined;
}

/** The materials of one scene. One that is missing or of an unknown type is drawn as a placeholder. */
export class SceneMaterials {
  /** The textures that cameras draw into, by the names that materials have asked for. */
  readonly named = new Map<string, WebGLRenderTarget>();
  private readonly byKey = new Map<string, ResourceMaterial>();
  private readonly watch: AssetWatch<string>;

  /** `restyled` is called when a material has changed because a file that it uses did. */
  constructor(
    private readonly shared: SharedMaterials,
    private readonly scene: Scene,
    restyled: () => void,
  ) {
    this.watch = new AssetWatch(scene.assets, shared.track, (key) => {
      this.follow(key);
      restyled();
    });
  }

  slotFor(source: MaterialSource): MaterialSlot {
    if (source === null) return this.shared.grid;
    if (source instanceof OwnMaterial) return source.slot;
    if (isEmbeddedMaterial(source)) return this.shared.slotFor(source);
    const key = resourceKey(source);
    let entry = this.byKey.get(key);
    if (!entry) {
      entry = { reference: source, slot: new Cell(this.shared.placeholder.value), builder: undefined };
      this.byKey.set(key, entry);
      this.follow(key);
    }
    return entry.slot;
  }

  /** True if any of the scene's own materials has this trait. */
  anyHas(trait: "isAnimated" | "hasAnimatedShadow"): boolean {
    for (const { slot } of this.byKey.values()) if (traitsOf(slot.value)[trait]) return true;
    return false;
  }

  /** Call this when a resource was added, changed or removed. */
  follow(key: string): void {
    const entry = this.byKey.get(key);
    if (!entry) return;
    const state = this.scene.resources.stateOf(entry.reference);
    const resource = state.status === "ready" ? state.content : undefined;
    const builder = resource && this.shared.registry.find(resourceMaterialBuilders, resource.type);
    if (builder !== entry.builder || !builder) {
      if (entry.builder) entry.slot.value.dispose();
      entry.builder = builder;
      const standIn = state.status === "loading" ? this.shared.pending : this.shared.placeholder.value;
      entry.slot.set(builder?.create() ?? standIn);
    }
    if (!resource || !builder) return;
    const before = entry.slot.value;
    const namedTexture = (name: string): Texture => this.namedTexture(name);
    entry.slot.set(builder.update(before, resource, { ...this.watch.contextFor(key), namedTexture }));
    if (entry.slot.value !== before) before.dispose();
  }

  dispose(): void {
    this.watch.dispose();
    for (const { slot, builder } of this.byKey.values()) if (builder) slot.value.dispose();
    for (const target of this.named.values()) target.dispose();
  }

  private namedTexture(name: string): Texture {
    const known = this.named.get(name);
    if (known) return known.texture;
    const filter = { generateMipmaps: true, minFilter: LinearMipmapLinearFilter, anisotropy: 4 };
    const target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false, ...filter });
    // Texture coordinates run down an image, and a target's rows run up.
    target.texture.repeat.y = -1;
    target.texture.offset.y = 1;
    this.named.set(name, target);
    return target.texture;
  }
}
