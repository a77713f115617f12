import { textToGraph } from "../../src/features/shaders/text-to-graph.ts";

/** The file of a shader, or with `type` of a function, that is written in the shader language. */
export function shaderFile(text, type = "Shader") {
  return JSON.stringify({ plinth: 1, type, ...textToGraph(text).graph }, null, 1);
}

export const functionFile = (text) => shaderFile(text, "ShaderFunction");

export const shaded = (id, path, parameters) => ({ id, type: "Material", shader: { path }, parameters });

export const wearing = (id, material, position = [0, 0, 0], Shape = {}) => ({
  id,
  name: id,
  position,
  components: { Shape: { ...Shape, material: { res: material } } },
});

/** Names the channels of a pixel that are clearly on, such as "r" or "gb". */
export const hueOf = (pixel) => [..."rgb"].filter((_, channel) => pixel[channel] > 128).join("") || "dark";

/** Counts, in `window.programs`, the GLSL programs that any of a page's contexts links from now on. */
export function countPrograms(page) {
  return page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const link = prototype.linkProgram;
    window.programs = 0;
    prototype.linkProgram = function (program) {
      window.programs++;
      link.call(this, program);
    };
  });
}
