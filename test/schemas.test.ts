import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { DIST } from "../scripts/processes.mjs";
import { filesIn, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";

const json = (...parts) => JSON.parse(readFileSync(join(...parts), "utf8"));

/** Gives the paths at which a value breaks a schema. */
function validator(folder, kind) {
  const validate = new Ajv({ strictRequired: false }).compile(json(folder, `${kind}.schema.json`));
  return (value) => (validate(value) ? [] : [...new Set(validate.errors.map((error) => error.instancePath))]);
}

test("the package's schemas accept the sample, and find wrong values", () => {
  const [folder, schemas] = [temporaryProject({ template: "sample" }), join(DIST, "schemas")];
  const files = filesIn(folder).filter((path) => path.endsWith(".json"));
  expect(files.length).toBeGreaterThan(5);
  for (const path of files)
    expect(validator(schemas, path.split(".").at(-2))(json(folder, path)), path).toEqual([]);

  const scene = validator(schemas, "scene");
  expect(scene({ nodes: [{ id: "Tür", components: { Unknown: { any: 1 } } }] })).toEqual([]);
  expect(scene({ nodes: [{ id: "a b" }] })).toEqual(["/nodes/0/id"]);
  expect(scene({ nodes: [{ id: "a", position: [1, 2] }] })).toEqual(["/nodes/0/position"]);
  expect(scene({ resources: [{ id: "r", type: "Material", color: "red" }] })).toEqual(["/resources/0/color"]);
  expect(validator(schemas, "physics-material")({ bounce: 2 })).toEqual(["/bounce"]);
});

test("a project's schemas know its scripts, with every kind of field", () => {
  const script = `import { defineComponent, field } from "plinth-editor";
    export default defineComponent({ name: "All", fields: {
      count: field.number({ integer: true, max: 9 }), mood: field.enum({ values: ["calm"] }),
      flags: field.flags({ values: ["a"] }), area: field.rect(), friend: field.node(),
      tags: field.map({ of: field.string() }), fade: field.curve(), ramp: field.gradient(),
      steps: field.list({ of: field.struct({ fields: { on: field.boolean() } }) }),
      plan: field.variant({ variants: { wait: { seconds: field.number() } } }),
    } });`;
  const output = temporaryFolder();
  const folder = temporaryProject({ files: { "scripts/all.ts": script } });
  expect(plinth(["schemas", folder, "-o", output])).toMatchObject({ status: 0, stderr: "" });
  const scene = validator(output, "scene");
  const errors = (All) =>
    scene({ nodes: [{ id: "a", components: { All } }] }).map((path) => path.split("/").slice(5).join("."));
  const cases = {
    count: [9, 1.5, "count"],
    mood: ["calm", "wild", "mood"],
    flags: [["a"], ["b"], "flags.0"],
    area: [[0, 0, 1, 1], [0, 0], "area"],
    friend: [{ node: "a" }, "a", "friend"],
    tags: [{ a: "x" }, { a: 1 }, "tags.a"],
    fade: [[{ time: 0, value: 1 }], [{ time: 2, value: 1 }], "fade.0.time"],
    ramp: [[{ time: 0, color: "#fff" }], [], "ramp"],
    steps: [[{ on: true }], [{ on: 1 }], "steps.0.on"],
    plan: [{ type: "wait", seconds: 1 }, { type: "wait", seconds: "1" }, "plan.seconds"],
  };
  for (const [name, [good, bad, path]] of Object.entries(cases))
    expect([errors({ [name]: good }), errors({ [name]: bad })], name).toEqual([[], [path]]);
});
