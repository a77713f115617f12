/** Given to a client when it connects. Not every client shows it, so the tools' descriptions stand alone too. */
export const INSTRUCTIONS = `Plinth is a level editor. These tools edit one project, and act on its active scene, which starts as the entry scene.

- Look with query_state, query_tree, query_find and query_node. query_types lists the components and resources, and their fields.
- Build with node_add, and change with node_set. Each edit is one step for edit_undo, and one that fails changes nothing.
- Edits stay in memory until scene_save. An editor that is open on the project then shows them.
- Check with query_problems, which also finds misspelt components and fields.

A 3D scene is in metres, with Y up and -Z forward. A 2D scene lies in the XY plane, in pixels. position, rotation and scale are local, and rotation is [x, y, z] in degrees, in YXZ order. A Shape fills its size, with its origin at the centre of its base.

File paths start at the project's root. {"res": id} refers to an inline resource, {"path": "…"} to a file, and {"node": id} to a node. A node inside an instance has the id "instance/inner".`;
