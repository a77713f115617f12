import { type Material, Mesh, OrthographicCamera, PlaneGeometry, SphereGeometry, WebGLRenderer } from "three";
import type { Dispose } from "../../plugin/index.ts";
import { keepContext, SCENE_TIME } from "../../render/index.ts";

export const PREVIEW_SIDE = 128;

/** Two metres of ground seen from above, with coordinates that run down it as an image's do. */
function ground(): PlaneGeometry {
  const geometry = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  const uv = geometry.getAttribute("uv");
  for (let corner = 0; corner < uv.count; corner++) uv.setY(corner, 1 - uv.getY(corner));
  return geometry;
}

/** Draws the previews of all nodes of all open shaders, since a page may have only a few WebGL contexts. */
class PreviewStudio {
  private readonly renderer = new WebGLRenderer({ alpha: true, antialias: true });
  private readonly letContextGo = keepContext(this.renderer);
  private readonly camera = new OrthographicCamera(-1, 1, 1, -1, 1, 9);
  private readonly shapes = { ground: ground(), ball: new SphereGeometry(0.95, 48, 24) };

  constructor() {
    this.renderer.setSize(PREVIEW_SIDE, PREVIEW_SIDE, false);
    this.camera.position.y = 5;
    this.camera.rotation.x = -Math.PI / 2;
  }

  draw(material: Material, shape: "ground" | "ball", time: number, onto: HTMLCanvasElement): void {
    SCENE_TIME.value = time;
    this.renderer.render(new Mesh(this.shapes[shape], material), this.camera);
    const context = onto.getContext("2d");
    context?.clearRect(0, 0, onto.width, onto.height);
    context?.drawImage(this.renderer.domElement, 0, 0);
  }

  dispose(): void {
    this.letContextGo();
    for (const part of [...Object.values(this.shapes), this.renderer]) part.dispose();
    this.renderer.forceContextLoss();
  }
}

let shared: { readonly studio: PreviewStudio; users: number } | undefined;

/** The studio lasts for as long as any preview is on show. */
export function borrowStudio(): { readonly studio: PreviewStudio; readonly release: Dispose } {
  shared ??= { studio: new PreviewStudio(), users: 0 };
  const held = shared;
  held.users++;
  const release = (): void => {
    if (--held.users > 0) return;
    held.studio.dispose();
    shared = undefined;
  };
  return { studio: held.studio, release };
}
