import {
  type Mesh,
  NeutralToneMapping,
  NoToneMapping,
  OrthographicCamera,
  ShaderMaterial,
  type Texture,
  Vector2,
  WebGLRenderer,
} from "three";
import {
  createScreenTriangle,
  type DrawContext,
  keepContext,
  SCREEN_VERTEX_SHADER,
} from "../../render/index.ts";
import type { EncodedImage } from "../images/schema.ts";
import { createPanorama, createTexture, HeldTexture } from "./draw.ts";
import type { TextureSettings } from "./schema.ts";

export const CHANNELS = ["All", "R", "G", "B", "A"] as const;

export interface PictureOptions {
  readonly image: EncodedImage;
  /** Undefined for an HDR image. */
  readonly settings: TextureSettings | undefined;
  readonly channel: (typeof CHANNELS)[number];
  readonly mip: number;
  /** Shows three by three tiles, for seams and the wrap mode. */
  readonly tiled: boolean;
}

const FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D image;
  // The view's size, in images.
  uniform vec2 span;
  uniform float tiles;
  uniform float mip;
  uniform int channel;
  varying vec2 vClip;

  void main() {
    vec2 fromMiddle = vClip * span * 0.5;
    vec4 texel = texture2D(image, fromMiddle + 0.5);
    if (mip > 0.0) texel = textureLod(image, fromMiddle + 0.5, mip);
    if (max(abs(fromMiddle.x), abs(fromMiddle.y)) > tiles * 0.5) discard;
    gl_FragColor = texel;
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    vec4 shown = gl_FragColor;
    if (channel > 0) gl_FragColor = vec4(vec3(shown[channel - 1]), 1.0);
    gl_FragColor.rgb *= gl_FragColor.a;
  }
`;

/** The share of the view that the picture fills. */
const FILL = 0.94;

/** Draws a texture on the GPU, so that its mips, filtering and colour space are those that a scene gets. */
export class TexturePicture {
  private readonly renderer: WebGLRenderer;
  private readonly held = new HeldTexture();
  private readonly uniforms = {
    image: { value: null as Texture | null },
    span: { value: new Vector2() },
    tiles: { value: 1 },
    mip: { value: 0 },
    channel: { value: 0 },
  };
  private readonly material = new ShaderMaterial({
    uniforms: this.uniforms,
    vertexShader: SCREEN_VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
  });
  private readonly triangle: Mesh = createScreenTriangle(this.material);

  private readonly letContextGo: () => void;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, alpha: true });
    this.letContextGo = keepContext(this.renderer, () => this.render());
  }

  /** `size` is in the canvas's own pixels. */
  draw(
    { image, settings, channel, mip, tiled }: PictureOptions,
    size: { width: number; height: number },
    context: DrawContext,
  ): void {
    const { renderer, uniforms, held } = this;
    // A single channel shows the numbers that are stored, whatever they mean.
    const shown = settings && (channel === "All" ? settings : { ...settings, colorSpace: "sRGB" as const });
    held.show(
      image,
      JSON.stringify([shown]),
      () => (shown ? createTexture(shown, true) : createPanorama()),
      context,
    );
    if (!held.texture) return;
    const tiles = tiled ? 3 : 1;
    const scale = (FILL * Math.min(size.width / image.width, size.height / image.height)) / tiles;
    const down = held.texture.flipY ? 1 : -1;
    uniforms.image.value = held.texture;
    uniforms.span.value.set(size.width / image.width / scale, (down * size.height) / image.height / scale);
    uniforms.tiles.value = tiles;
    uniforms.mip.value = mip;
    uniforms.channel.value = CHANNELS.indexOf(channel);
    renderer.toneMapping = settings ? NoToneMapping : NeutralToneMapping;
    renderer.setSize(size.width, size.height, false);
    this.render();
  }

  private render(): void {
    this.renderer.render(this.triangle, new OrthographicCamera());
  }

  dispose(): void {
    this.letContextGo();
    this.held.clear();
    for (const part of [this.triangle.geometry, this.material, this.renderer]) part.dispose();
    // A browser has few contexts, and takes the oldest away, the scene view's, when they run out.
    this.renderer.forceContextLoss();
  }
}
