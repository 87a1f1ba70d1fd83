"""Renders a folder's scene with Cycles, and prints the CPU and wall seconds of the quicker of two renders.

It reads scene.json, corners.f32 and colors.u8, and writes seed0.f32 and seed1.f32: premultiplied linear
RGBA, from the top row down.
"""

import json
import math
import sys
import time
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix, Vector


def material_of(swatch):
    material = bpy.data.materials.new("swatch")
    nodes = material.node_tree.nodes
    links = material.node_tree.links
    nodes.remove(nodes["Principled BSDF"])
    surface = nodes.new("ShaderNodeBsdfDiffuse")
    surface.inputs["Color"].default_value = [*swatch["color"], 1]
    if swatch["glow"] > 0:
        glow = nodes.new("ShaderNodeEmission")
        glow.inputs["Color"].default_value = [*swatch["color"], 1]
        glow.inputs["Strength"].default_value = swatch["glow"]
        both = nodes.new("ShaderNodeAddShader")
        links.new(surface.outputs[0], both.inputs[0])
        links.new(glow.outputs[0], both.inputs[1])
        surface = both
        material.cycles.emission_sampling = "FRONT"
    links.new(surface.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def add(data):
    added = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(added)
    return added


def add_model(folder, palette):
    corners = numpy.fromfile(folder / "corners.f32", numpy.float32).reshape(-1, 3)
    used, colors = numpy.unique(numpy.fromfile(folder / "colors.u8", numpy.uint8), return_inverse=True)
    mesh = bpy.data.meshes.new("model")
    mesh.from_pydata(corners.tolist(), [], numpy.arange(len(corners)).reshape(-1, 4).tolist())
    for color in used:
        mesh.materials.append(material_of(palette[color]))
    mesh.polygons.foreach_set("material_index", colors.astype(numpy.int32))
    add(mesh)


def add_camera(settings):
    camera = bpy.data.cameras.new("camera")
    camera.angle = math.radians(settings["fieldOfView"])
    camera.clip_end = 1e5
    placed = add(camera)
    turn = Matrix(settings["axes"]).transposed().to_4x4()
    placed.matrix_world = Matrix.Translation(settings["eye"]) @ turn
    bpy.context.scene.camera = placed


def add_daylight(sky, sun):
    world = bpy.data.worlds.new("sky")
    world.node_tree.nodes["Background"].inputs["Color"].default_value = [*sky, 1]
    bpy.context.scene.world = world
    if sun["strength"] > 0:
        light = bpy.data.lights.new("sun", "SUN")
        light.color = sun["color"]
        light.energy = math.pi * sun["strength"]
        light.angle = math.radians(sun["size"])
        add(light).rotation_euler = Vector(sun["direction"]).to_track_quat("Z", "Y").to_euler()


def set_up(scene, settings):
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = settings["size"]
    scene.render.resolution_y = settings["size"]
    scene.render.film_transparent = True
    scene.render.threads_mode = "FIXED"
    scene.render.threads = settings["threads"]
    # So the timed renders neither copy the scene nor build its tree.
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    cycles = scene.cycles
    cycles.use_denoising = False
    cycles.use_adaptive_sampling = False
    cycles.use_light_tree = settings["lightTree"]
    cycles.pixel_filter_type = "BOX"
    cycles.max_bounces = 256
    cycles.diffuse_bounces = 256
    cycles.sample_clamp_indirect = 0


def render(scene, samples, seed):
    scene.cycles.samples = samples
    scene.cycles.seed = seed
    scene.update_tag()
    start = (time.process_time(), time.perf_counter())
    bpy.ops.render.render()
    return time.process_time() - start[0], time.perf_counter() - start[1]


def save(path, size):
    exr = str(path.with_suffix(".exr"))
    bpy.data.images["Render Result"].save_render(exr)
    pixels = numpy.empty(size * size * 4, numpy.float32)
    bpy.data.images.load(exr).pixels.foreach_get(pixels)
    pixels.reshape(size, -1)[::-1].tofile(path)


def main(folder):
    settings = json.loads((folder / "scene.json").read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    add_model(folder, settings["palette"])
    add_camera(settings["camera"])
    add_daylight(settings["sky"], settings["sun"])
    set_up(scene, settings)
    render(scene, 1, 0)
    times = []
    for seed in range(2):
        times.append(render(scene, settings["samples"], seed))
        save(folder / f"seed{seed}.f32", settings["size"])
    print("seconds", *min(times))


main(Path(sys.argv[1]).resolve())
