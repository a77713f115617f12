import { type JsonObject, nodeTable, randomId, type Transaction, titleCase } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { decomposeNear, orderKeysAt, poseOf, type SceneNode, SiblingNames } from "../../scene/index.ts";
import { Shape, type ShapeKind } from "../shapes/schema.ts";
import type { Placement } from "./placement.ts";

interface Place {
  readonly name: string;
  readonly order: string | undefined;
}

/** The node that a drawing makes. It is a real one from the first moment, so the preview is the result. */
export class DrawnNode {
  readonly id = randomId();
  /** For each parent, as finding a free name reads all the siblings. */
  private readonly places = new Map<string, Place>();

  constructor(
    private readonly tab: SceneTab,
    private readonly transaction: Transaction,
    private readonly kind: ShapeKind,
  ) {}

  /** `cut` lists what it is cut out of, its parent first. With none it is a solid. */
  write({ matrix, size }: Placement, options: JsonObject, cut: readonly SceneNode[]): void {
    const { tab, transaction, kind, id } = this;
    const [host, ...others] = cut;
    const parent = host ?? tab.scopes.roots.value.at(-1) ?? tab.scene.root;
    const cutting = host && {
      operation: "subtract",
      alsoCuts: others.map((node) => ({ node: node.id })),
      ...(kind === "arch" && { filled: true }),
    };
    const { name, order } = this.placeIn(parent, host ? "Cutter" : titleCase(kind));
    transaction.label = host ? `Cut ${host.label}` : `Draw ${name}`;
    transaction.update(() =>
      transaction.put(nodeTable, {
        id,
        name,
        parent: parent.parent && parent.id,
        order,
        ...decomposeNear(parent.worldMatrix().invert().multiply(matrix), poseOf({})).pose,
        components: { [Shape.name]: { kind, size, ...options, ...cutting } },
      }),
    );
  }

  erase(): void {
    this.transaction.reset();
  }

  /** Selects it, if there is one, and ends the step. */
  commit(): void {
    const node = this.tab.scene.node(this.id);
    if (node) this.tab.selection.setWithin(this.transaction, [node]);
    this.transaction.commit();
  }

  private placeIn(parent: SceneNode, wanted: string): Place {
    const key = `${parent.id} ${wanted}`;
    const place = this.places.get(key) ?? {
      name: new SiblingNames(parent).claim(wanted),
      order: orderKeysAt(this.transaction, { parent }, 1)[0],
    };
    this.places.set(key, place);
    return place;
  }
}
