import * as react from "react";
import * as jsxRuntime from "react/jsx-runtime";
import * as reactDom from "react-dom";
import * as three from "three";
import * as zod from "zod";
import * as library from "../library/everywhere.ts";
import * as editorLibrary from "../library-editor/index.ts";

/** Loaded only for a project that has plugins. */
export const sharedModules = {
  "plinth-editor": library,
  "plinth-editor/editor": editorLibrary,
  react,
  "react/jsx-runtime": jsxRuntime,
  "react-dom": reactDom,
  three,
  zod,
};
