import type { Texture } from "three";
import type { DrawContext } from "../../render/index.ts";
import type { EncodedImage } from "../images/schema.ts";
import { DecodedImage } from "./decoded-image.ts";

/** One user's texture of an image. The last one stays until the next is decoded, so a reload does not blink. */
export class HeldTexture {
  private shown:
    | { readonly decoded: DecodedImage; readonly look: string; readonly texture: Texture }
    | undefined;
  private wanted: DecodedImage | undefined;

  get texture(): Texture | undefined {
    return this.shown?.texture;
  }

  get hasFailed(): boolean {
    return this.wanted?.hasFailed === true;
  }

  /** `create` gives a texture with no image. It is called again only when the image or `look` is another. */
  show(image: EncodedImage, look: string, create: () => Texture, context: DrawContext): void {
    if (this.wanted?.image !== image) {
      this.wanted?.release();
      this.wanted = DecodedImage.hold(image);
      if (!this.wanted.source && !this.wanted.hasFailed) context.updateAfter(this.wanted.decoding);
    }
    const { source } = this.wanted;
    if (!source || (this.shown?.decoded === this.wanted && this.shown.look === look)) return;
    const texture = create();
    // In this order, or every other texture of this source would be uploaded again.
    texture.needsUpdate = true;
    texture.source = source;
    const decoded = DecodedImage.hold(image);
    this.hide();
    this.shown = { decoded, look, texture };
  }

  clear(): void {
    this.hide();
    this.wanted?.release();
    this.wanted = undefined;
  }

  private hide(): void {
    this.shown?.texture.dispose();
    this.shown?.decoded.release();
    this.shown = undefined;
  }
}
