import { componentTypes, defineComponent, field } from "../../src/document/index.ts";

/** Has every kind of field that holds others or has an editor of its own. */
export const Patrol = defineComponent({
  name: "Patrol",
  fields: {
    speed: field.number({ default: 2, min: 0, max: 20, unit: "m", tooltip: "Metres in a second" }),
    serial: field.number({ default: 7, readOnly: true }),
    senses: field.flags({ values: ["sight", "sound", "smell"] }),
    target: field.node(),
    route: field.list({ of: field.vec3(), maxItems: 4 }),
    friends: field.list({ of: field.struct({ fields: { who: field.node(), trust: field.number() } }) }),
    loot: field.map({ of: field.number({ integer: true }), category: "Combat" }),
    stats: field.struct({
      category: "Combat",
      fields: {
        health: field.number({ default: 10, min: 0 }),
        armour: field.number(),
        badge: field.string({ travels: false }),
      },
    }),
    attack: field.variant({
      category: "Combat",
      variants: {
        melee: { damage: field.number({ default: 1 }), reach: field.number({ default: 2 }) },
        ranged: { damage: field.number({ default: 1 }), ammo: field.number({ default: 6, integer: true }) },
      },
    }),
    skins: field.list({ of: field.resource({ type: "Material" }), category: "Look" }),
    fade: field.curve({ min: 0, max: 1, category: "Look" }),
    glow: field.gradient({ category: "Look" }),
  },
});

export const patrolPlugin = { id: "patrol", activate: (context) => context.add(componentTypes, Patrol) };
