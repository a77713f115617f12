import type { NodeIcon } from "../../editor/index.ts";
import { cornersOf } from "./bake-input.ts";
import { MARK_COLORS } from "./marks.ts";
import { NavAgent, NavBounds, NavExclusion, NavLink } from "./schema.ts";

const ROWS = {
  bounds: "###...### #.......# #.......# ...+++... ...+++... ...+++... #.......# #.......# ###...###",
  exclusion: "..#####.. .#.....#. #....++.# #...+++.# #..+++..# #.+++...# #.++....# .#.....#. ..#####..",
  link: "......... ...###... ..#...#.. .#.....#. .#.....#. .#...#### ......##. +++...+++ +++...+++",
  agent: "...+++... ...+++... ......... ..#####.. .#.###.#. ...###... ...#.#... ..#...#.. .#.....#.",
};

function glyphOf(kind: keyof typeof ROWS): NodeIcon["glyph"] {
  return { color: MARK_COLORS[kind], rows: ROWS[kind].split(" ") };
}

export const navmeshNodeIcons: readonly NodeIcon[] = [
  { component: NavBounds.name, glyph: glyphOf("bounds"), outline: (node) => cornersOf(node, NavBounds) },
  {
    component: NavExclusion.name,
    glyph: glyphOf("exclusion"),
    outline: (node) => cornersOf(node, NavExclusion),
  },
  { component: NavLink.name, glyph: glyphOf("link") },
  { component: NavAgent.name, glyph: glyphOf("agent"), shownFor: (node) => node.parts.length === 0 },
];
