// What a client is told of the built-in commands. It is kept here and not beside them, so that it reads as one manual
// that names tools, and so that no page downloads it. What a command says of itself comes first.
import type { Command } from "../../editor/index.ts";

type Traits = Pick<Command, "description" | "readOnly" | "needsBrowser">;

const SCENES = {
  "scene.new": "Opens an empty untitled scene and makes it the active one. scene_saveAs gives it a file.",
  "scene.open":
    "Makes the scene file at path the active scene. Scenes that were open stay open, with their unsaved edits.",
  "scene.save":
    "Writes the active scene to its file. Nothing else saves edits. It fails if someone else has changed the file: then use scene_reconcile, since overwrite discards their work.",
  "scene.saveAs":
    "Writes the active scene to path, such as scenes/cave.scene.json, which is its file from then on. overwrite replaces a file that is there.",
  "scene.close": "Closes the active scene. With unsaved edits it fails, unless discard is true.",
  "scene.reload":
    "Reads the active scene from its file again and clears its history. With unsaved edits it fails, unless discard is true.",
  "scene.reconcile":
    'Settles a change that someone else made to the active scene\'s file while it had unsaved edits. take is "merge" to keep both, "mine" to have the next save replace theirs, or "theirs" to drop the edits. It does not save. Gives {conflicts}, which merge_resolve settles.',
  "scene.export": "Writes the active scene as a .glb file at path in the project. Gives {path, warnings}.",
  "edit.undo":
    "Takes back the active scene's last step. A change of selection is a step too. Files that were written stay.",
  "edit.redo": "Does the last undone step of the active scene again.",
  "history.jump":
    "Undoes or redoes until step steps are done. 0 is the scene as it was opened, and query_state has the present number.",
  "merge.resolve":
    "Settles one conflict that a merge left on the node or resource id, by taking ours or theirs. index chooses among several. query_problems lists them.",
  "problems.fix":
    "Applies a fix that query_problems offers, by the problem's check and the fix's title. node, resource or message narrows it to some of those problems.",
  "project.set":
    'Writes the given settings to plinth.json at once: the name, the entry scene, the whole list of the game\'s scenes, or all input actions, as in {"jump": ["Space"]}.',
};

const NODES = {
  "node.add":
    'Adds a node to the active scene and gives its id. A floor is {"name": "Floor", "components": {"Shape": {"kind": "box", "size": [10, 0.2, 10]}}}. Units are metres, Y is up, and the transform is local. A Shape\'s origin is the centre of its base. query_types lists the components.',
  "node.create":
    "Adds a node as the Create menu does: with a name that no sibling has, at the world point at plus its own position, and selected. Gives its id. node_add is the plain way.",
  "node.set":
    "Sets one value on nodes. path is a key (position, name, hidden, groups), a part of one (position.y), a component (components.PointLight) or a field (components.PointLight.range). null restores the default, or removes a component. Inside an instance it makes an override.",
  "node.lock": "Locks nodes against being picked and moved in the editor, or unlocks them if all are locked.",
  "node.delete": "Deletes nodes from the active scene, with all below them.",
  "node.reparent":
    "Moves nodes under parent, or to the top level if that is null, and keeps their world transforms. before names the sibling to go in front of.",
  "node.duplicate": "Copies nodes in place, with all below them, and selects the copies. Gives the new ids.",
  "node.group": "Puts nodes under a new empty node, where they stand. Gives the group's id.",
  "node.drop": "Moves nodes straight down until they rest on what is below them.",
  "edit.copy": "Copies nodes, with all below them, for edit_paste in any scene. Gives the clipboard's text.",
  "edit.cut": "Copies nodes for edit_paste and deletes them. Gives the clipboard's text.",
  "edit.paste": "Adds the nodes that were last copied, or those in text from edit_copy. Gives the new ids.",
  "selection.set": "Selects exactly these nodes. Tools whose ids are left out act on the selection.",
  "selection.all": "Selects the active scene's nodes, as Select All does in the editor.",
  "selection.clear": "Leaves no node of the active scene selected.",
  "component.add":
    "Adds the component type to nodes, with values for its fields. It replaces components of the same exclusive group, and leaves alone a node that has one. query_types lists types and fields.",
  "component.remove": "Removes the component type, such as RigidBody, from nodes.",
  "component.reset": "Returns every field of the nodes' component type to its default.",
  "component.copy":
    "Copies the component type of the last node, for component_paste. Gives the clipboard's text.",
  "component.paste":
    "Gives nodes the component that was last copied, or the one in text. With type, it refuses any other.",
  "resource.add":
    'Adds an inline resource to the active scene and gives its id, as in {"id": "red", "type": "Material", "color": "#cc4d33"}. Fields go beside type. A field such as components.Shape.material then takes {"res": "red"}.',
  "resource.set": "Sets the field named path of the inline resource id. null restores the default.",
  "resource.saveAs":
    "Writes the inline resource id to a file at path, and points its users at that. overwrite replaces a file that nothing uses. Gives the path.",
  "resource.makeUnique":
    "Gives the node id its own inline copy of the resource in the field at path, such as components.Shape.material. deep copies the resources within it too. Gives the copy's id.",
  "material.apply": "Dresses nodes in the material file or the image at path.",
  "environment.edit":
    "Selects the node that holds the scene's Environment, and adds it if there is none. hdr is the path of a panorama for the sky. Gives the node's id, for node_set.",
};

const ASSETS = {
  "asset.place":
    "Adds a node for the model, prefab, image or sound at path, at the world point at, and selects it. Gives its id.",
  "asset.create":
    "Writes a new file of a type that query_types lists under assets, such as Material or Scene. path gets the type's ending if it lacks it. Gives the path. No tool edits a resource file: for one with values, use resource_add and resource_saveAs.",
  "asset.move":
    "Moves or renames a file or folder, or moves a list of them into the folder to. References follow. Gives the new path or paths.",
  "asset.duplicate": "Copies the file at path beside itself, with a new id. Gives the copy's path.",
  "asset.reimport": "Reads the file at path again wherever it is used.",
  "asset.setImport": "Writes values into the import settings of the model, image or sound at path, at once.",
  "asset.tidyIds":
    "Gives new ids to files that were copied together with their ids. Opening the project does this too.",
  "asset.delete":
    "Moves files or folders to .plinth/trash, whatever uses them, and gives their folder there. Ask asset_users first.",
  "prefab.create":
    "Writes nodes to a new scene file at path, and puts an instance of it in their place. Gives the instance's id. asset_place adds more.",
  "prefab.open":
    "Makes the scene that the instance id places the active scene. Edits there change every instance.",
  "prefab.revert":
    "Drops the overrides of instances or of nodes inside them: all, or the one at a path as node_set takes it.",
  "prefab.apply":
    "Moves the overrides of instances or of nodes inside them into their prefab: all, or the one at a path as node_set takes it. scene_save then saves the prefab too.",
  "prefab.unpack": "Turns instances of prefabs into plain nodes. Instances within them stay instances.",
  "script.new":
    "Writes a script that declares the component name, such as Guard, in scripts/. Gives its path.",
  "script.attach": "Adds the component that the script at path declares to nodes.",
  "plugin.new":
    "Writes a working plugin in plugins/NAME and loads it. name is such as spawn-points. Gives the paths.",
  "plugin.load": "Loads the project's plugin of this name, or loads it again. Its commands become tools.",
  "plugin.unload": "Unloads the project's plugin of this name. Its data stays in the scenes.",
};

const SOLIDS = {
  "boolean.combine":
    "Makes the other shapes children of the first, which they then cut, join or intersect. They stay editable. A doorway is a box subtracted from a wall.",
  "boolean.bake": "Replaces a shape and the shapes that cut or join it with one editable mesh.",
  "snap.set":
    "Changes the snap settings until the server ends, and gives them. grid is the step of mesh_snapToGrid, in metres.",
  "mesh.kind":
    "Chooses which elements of the selected shape or mesh are edited, and converts the selection. object ends mesh editing.",
  "mesh.select":
    "Begins editing the shape or mesh id, and selects its vertices or faces by number from 0, or edges as pairs of vertices. Pass no items and call mesh_read to learn the numbers. The other mesh tools act on this selection, and the first change turns a Shape into an EditableMesh.",
  "mesh.selectLoop": "Extends the selected mesh elements along their loops.",
  "mesh.selectRing": "Extends the selected mesh elements across their rings.",
  "mesh.selectMore": "Adds the neighbours of the selected mesh elements.",
  "mesh.selectLess": "Takes the outermost of the selected mesh elements out of the selection.",
  "mesh.selectCoplanar": "Extends the selected mesh elements over the faces in the same plane.",
  "mesh.selectConnected": "Extends the selected mesh elements to all that is joined to them.",
  "mesh.selectAll": "Selects every element of the mesh that is being edited.",
  "mesh.selectNone": "Selects no element of the mesh that is being edited.",
  "mesh.extrude":
    "Pulls the faces or open edges of mesh_select out by distance, in metres, which must be given.",
  "mesh.inset":
    "Makes a smaller face inside the faces of mesh_select, distance metres from their border, which must be given.",
  "mesh.bevel":
    "Cuts the edges, faces' outline or vertices of mesh_select back by distance metres. More segments round it.",
  "mesh.bridge": "Joins the two groups of faces or open edges of mesh_select. Give segments, such as 1.",
  "mesh.subdivide": "Divides the faces or edges of mesh_select. Give the number of cuts, such as 1.",
  "mesh.loopCut":
    "Cuts across the ring of the edge of mesh_select. Give the number of cuts, or slide, from -1 to 1.",
  "mesh.weld":
    "Joins the vertices of mesh_select: those within distance metres of each other. It must be given, and a large one joins them all.",
  "mesh.fill": "Closes the hole beside the elements of mesh_select with a face.",
  "mesh.flip": "Turns the faces of mesh_select to face the other way.",
  "mesh.delete":
    "Deletes the faces of mesh_select, or those around its elements. With the last face, the node goes.",
  "mesh.detach": "Moves the faces of mesh_select into a node of their own.",
  "mesh.mirror":
    "Mirrors the faces of mesh_select, or the whole mesh. Give the axis. plane is where the mirror stands, and copy keeps the original.",
  "mesh.snapToGrid":
    "Moves the vertices of mesh_select to the nearest points of the grid that snap_set sets.",
  "mesh.knife":
    "Cuts the face of this number, in the mesh of mesh_select, along points in the mesh's own space. Give both.",
  "mesh.setFaces":
    "Sets values on faces of the mesh id, by default those of mesh_select: material (a reference), offset and scale (pairs), rotation (degrees) and smooth.",
  "mesh.paintFaces":
    "Dresses faces of the mesh id, by default those of mesh_select, in the material file or image at path.",
};

const RUNS = {
  "simulate.start":
    "Runs physics and scripts on a copy of the active scene, in real time, until simulate_stop. Edits are refused meanwhile. query_node shows where things are.",
  "simulate.stop": "Stops simulating or playing, and puts every node back as it was authored.",
  "simulate.pause": "Pauses or resumes the running scene. With no argument, it switches.",
  "simulate.step": "Pauses the running scene, and advances it by steps sixtieths of a second.",
  "simulate.keep": "Stops the run, and keeps the selected nodes where it has left them, as one edit.",
  "simulate.settle":
    "Lets nodes fall under physics until they rest, and keeps them there, as one edit. They need no RigidBody.",
  "play.start":
    "Runs the active scene as the game, with no picture and no input, until play_stop. Edits made meanwhile are dropped then.",
  "play.stop": "Stops playing or simulating, and puts every node back as it was authored.",
  "play.fromHere": "Starts playing as play_start does, with the player at the world point at.",
};

const READ_ONLY = {
  "asset.users": "Lists the scenes and resources that refer to the file at path, as [{path, nodes}].",
  "node.colliders": "Gives the collision shapes of the node id in its own space, each with a type.",
  "mesh.read":
    "Gives {id, vertices, faces, kind, items} of the mesh of mesh_select. A face is a list of vertex numbers.",
  "console.cat":
    "Gives the text of a project's file, up to 20,000 characters, or a node by its id or its path of names.",
  "console.tree":
    "Draws the start of the active scene's tree, or of the node target's, as text. query_tree gives all of it.",
  "problems.list":
    "Gives all problems of the project and the active scene at once. query_problems gives them in pages.",
};

/** These act on the view, the pointer, the keys or a dialog. `asset.import` takes bytes, and has a stand-in. */
const NEED_BROWSER = new Set([
  "asset.import",
  "asset.open",
  "asset.openExternally",
  "blockout.draw",
  "console.clear",
  "gizmo.pin",
  "gizmo.pivot",
  "gizmo.space",
  "gizmo.tool",
  "keymap.bind",
  "keymap.reset",
  "mode.blockout",
  "mode.foliage",
  "mode.navmesh",
  "mode.paint",
  "mode.select",
  "mode.terrain",
  "place.reveal",
  "play.newTab",
  "play.toggle",
  "prefab.editInPlace",
  "prefab.leave",
  "scene.download",
  "simulate.toggle",
  "snap.toggle",
]);

const DESCRIPTIONS = new Map(
  Object.entries({ ...SCENES, ...NODES, ...ASSETS, ...SOLIDS, ...RUNS, ...READ_ONLY }),
);

export function builtInTraits(id: string): Traits {
  const description = DESCRIPTIONS.get(id);
  if (description === undefined) return { needsBrowser: NEED_BROWSER.has(id) };
  return { description, readOnly: Object.hasOwn(READ_ONLY, id) };
}
