import { Texture } from "three";
import { SharedMaterials } from "../../render/index.ts";
import type { EmbeddedMaterial } from "../../scene/index.ts";

type Slot = ReturnType<SharedMaterials["slotFor"]>;

/** The editor's materials last as long as its page. A game's renderer outlives the level, so these can be freed. */
export class GameMaterials extends SharedMaterials {
  private readonly used = new Set<Slot>([this.grid, this.placeholder]);

  override slotFor(source: EmbeddedMaterial): Slot {
    const slot = super.slotFor(source);
    this.used.add(slot);
    return slot;
  }

  dispose(): void {
    for (const { value: material } of this.used) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
    this.used.clear();
  }
}
