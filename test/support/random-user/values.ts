import { clampToField } from "../../../src/document/index.ts";

/** A value that a person might give a field. Numbers stay within a few times their default, to keep a run short. */
export function anyValue(user, spec) {
  const { dice } = user;
  const near = (usual) => clampToField(spec, dice.pick([0, -1, 0.5, 1, 2]) * (usual || 1));
  const members = (fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, inner]) => [name, anyValue(user, inner)]));
  const variant = () => {
    const [type, fields] = dice.pick(Object.entries(spec.variants));
    return { type, ...members(fields) };
  };
  const vector = () => spec.default.map(near);
  const makers = {
    number: () => near(spec.default),
    boolean: () => dice.chance(),
    string: () => user.name(),
    enum: () => dice.pick(spec.values),
    flags: () => [dice.pick(spec.values)],
    color: () => dice.pick(["#000", "#c04080"]),
    vec2: vector,
    vec3: vector,
    rect: vector,
    list: () => [anyValue(user, spec.of)],
    map: () => ({ [user.name()]: anyValue(user, spec.of) }),
    struct: () => members(spec.fields),
    variant,
    node: () => ({ node: user.id() }),
    asset: () => ({ path: user.file(".png", ".wav", ".otf", ".hdr", ".glb", ".html") }),
    resource: () => dice.pick([null, { res: "tiled" }, { path: user.file(".json") }]),
  };
  return Object.hasOwn(makers, spec.kind) ? makers[spec.kind]() : spec.default;
}
