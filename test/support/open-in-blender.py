"""Imports each GLB of a folder with Blender's own importer, and describes the objects in objects.json."""

import json
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

# The importer of Blender 3.4 uses a name that Debian's NumPy has dropped.
if "bool" not in vars(numpy):
    numpy.bool = bool


def y_up(vector):
    return [vector[0], vector[2], -vector[1]]


def plain(value):
    return value.to_dict() if hasattr(value, "to_dict") else list(value)


def describe_mesh(item):
    points = [y_up(item.matrix_world @ vertex.co) for vertex in item.data.vertices]
    trees = [material.node_tree for material in item.data.materials if material]
    return {
        "mesh": item.data.name,
        "triangles": len(item.data.polygons),
        "min": [min(axis) for axis in zip(*points)],
        "max": [max(axis) for axis in zip(*points)],
        "images": [list(node.image.size) for tree in trees for node in tree.nodes if node.type == "TEX_IMAGE"],
    }


def describe(item):
    found = {
        "name": item.name,
        "type": item.type,
        "id": item.get("id"),
        "parent": item.parent and item.parent.name,
        "components": item.get("components"),
        "position": y_up(item.matrix_world.translation),
    }
    if item.type == "MESH":
        found.update(describe_mesh(item))
    if item.type == "LIGHT":
        direction = (item.matrix_world.to_3x3() @ Vector((0, 0, -1))).normalized()
        found.update(light=item.data.type, energy=item.data.energy, direction=y_up(direction))
    return found


def objects_of(path):
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.lights])
    bpy.ops.import_scene.gltf(filepath=str(path))
    # Blender plays the first clip, and opens one frame into it.
    bpy.context.scene.frame_set(0)
    bpy.context.view_layer.update()
    return json.loads(json.dumps([describe(item) for item in bpy.context.scene.objects], default=plain))


folder = Path(sys.argv[-1])
described = {path.name: objects_of(path) for path in sorted(folder.glob("*.glb"))}
(folder / "objects.json").write_text(json.dumps(described))
