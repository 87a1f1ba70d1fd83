"""Exports of the example's robot and of a rigged crane, imported into real Blender. `scripts/test-engines` runs this."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

ROBOT = Path(__file__).parents[2] / "integrations/three/assets/models/robot.vox"
RIG = Path(__file__).parents[1] / "fixtures/rig"
TO_Y_UP = Matrix([(1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)])
STANDING = ["--front", "-y", "--origin", "bottom", "--scale", "0.1"]
# Blender has Z up, as a .vox has. The robot now faces +Y.
BOUNDS = [(-0.5, -0.3, 0), (0.5, 0.3, 2)]
ORANGE = (0xE8, 0x70, 0x2A)
ON_THE_CHEST = (0.2, 0.95)


def rounded(point):
    return tuple(round(coordinate, 4) for coordinate in point)


def bounds(objects):
    meshes = [item for item in objects if item.type == "MESH"]
    points = [item.matrix_world @ vertex.co for item in meshes for vertex in item.data.vertices]
    return [rounded(map(end, zip(*points))) for end in (min, max)]


def position(name):
    return rounded(bpy.data.objects[name].matrix_world.translation)


def surface(material):
    return bpy.data.materials[material].node_tree.nodes["Principled BSDF"].inputs


class Blender(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def load(self, extension, *flags, model=ROBOT):
        path = str(self.folder / f"robot.{extension}")
        subprocess.run(["voxbake", "export", model, "-o", path, "--quiet", *flags], check=True)
        bpy.ops.wm.read_factory_settings(use_empty=True)
        importer = bpy.ops.wm.obj_import if extension == "obj" else bpy.ops.import_scene.gltf
        self.assertEqual(importer(filepath=path), {"FINISHED"})
        bpy.context.view_layer.update()

    def color_from_the_front(self, x, z):
        """The sRGB bytes that Cycles gives for one spot, under an even white sky."""
        scene = bpy.context.scene
        scene.world = bpy.data.worlds.new("sky")
        scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (1, 1, 1, 1)
        bpy.ops.object.camera_add(location=(x, 5, z), rotation=Vector((0, -1, 0)).to_track_quat("-Z", "Y").to_euler())
        scene.camera = bpy.context.object
        scene.camera.data.type = "ORTHO"
        scene.camera.data.ortho_scale = 0.05
        scene.render.engine = "CYCLES"
        scene.cycles.samples = 256
        scene.cycles.use_denoising = False
        scene.view_settings.view_transform = "Standard"
        scene.render.resolution_x = 4
        scene.render.resolution_y = 4
        scene.render.filepath = str(self.folder / "spot.png")
        bpy.ops.render.render(write_still=True)
        return [round(255 * channel) for channel in bpy.data.images.load(scene.render.filepath).pixels[:3]]

    def test_size_facing_and_colours(self):
        cases = [["glb"], ["glb", "--palette-texture"], ["glb", "--mesh", "textured"], ["obj"], ["obj", "--mesh", "textured"]]
        for extension, *flags in cases:
            with self.subTest(extension=extension, flags=flags):
                self.load(extension, *STANDING, *flags)
                self.assertEqual(bounds(bpy.data.objects), BOUNDS)
                self.assertEqual(bounds([bpy.data.objects["arm"]]), [(-0.5, -0.1, 0.5), (-0.3, 0.1, 1.1)])
                # The head shades the chest a little, and the surface has a sheen.
                for found, painted in zip(self.color_from_the_front(*ON_THE_CHEST), ORANGE):
                    self.assertAlmostEqual(found, painted, delta=25)

    def test_vertex_colours_are_exact(self):
        self.load("glb")
        corners = bpy.data.objects["body"].data.color_attributes[0].data
        found = {bytes(round(255 * channel) for channel in corner.color_srgb[:3]).hex() for corner in corners}
        self.assertEqual(found, {"e8702a", "a8b4c4", "2a2e3a"})

    def test_pivots_and_attachment_points(self):
        self.load("glb", *STANDING)
        self.assertEqual(position("arm"), (-0.4, 0, 1))
        self.assertEqual(position("antenna"), (-0.05, -0.05, 2))
        self.assertEqual(bpy.data.objects["antenna"].type, "EMPTY")

    def test_a_clip_is_an_action_that_steps(self):
        self.load("glb", *STANDING)
        self.assertEqual(bpy.data.actions.keys(), ["wave"])
        lowered = [(-0.5, -0.1, 0.5), (-0.3, 0.1, 1.1)]
        level = [(-0.9, -0.1, 0.9), (-0.3, 0.1, 1.1)]
        raised = [(-0.5, -0.1, 0.9), (-0.3, 0.1, 1.5)]
        # The clip has 4 frames a second, and the scene 24.
        for frame, expected in [(0, lowered), (5, lowered), (7, level), (13, raised), (19, level)]:
            bpy.context.scene.frame_set(frame)
            self.assertEqual(bounds([bpy.data.objects["arm"]]), expected, frame)

    def test_a_rig_has_the_poses_of_its_pack(self):
        moments = json.loads((RIG / "poses.json").read_text())
        for clip in {moment["clip"] for moment in moments}:
            self.load("glb", "--clip", clip, model=RIG / "crane.vox")
            self.assertEqual(bpy.data.actions.keys(), [clip])
            for moment in (moment for moment in moments if moment["clip"] == clip):
                frame, subframe = divmod(moment["time"] * bpy.context.scene.render.fps, 1)
                bpy.context.scene.frame_set(int(frame), subframe=subframe)
                for name, columns in moment["parts"].items():
                    placed = TO_Y_UP @ bpy.data.objects[name].matrix_world @ TO_Y_UP.inverted()
                    error = max((found.xyz - Vector(wanted)).length for found, wanted in zip(placed.col, columns))
                    self.assertLess(error, 0.02, (clip, moment["time"], name))

    def test_glow_glass_and_metal(self):
        self.load("glb")
        self.assertEqual(surface("emissive")["Emission Strength"].default_value, 2)
        self.assertAlmostEqual(surface("glass")["Transmission Weight"].default_value, 0.6, delta=0.01)
        self.assertAlmostEqual(surface("metal")["Metallic"].default_value, 0.6, delta=0.01)
        self.assertAlmostEqual(surface("metal")["Roughness"].default_value, 0.4, delta=0.01)

    def test_colliders_are_where_the_model_is(self):
        for extension in ["glb", "obj"]:
            for collider in ["boxes", "hull"]:
                self.load(extension, *STANDING, "--collider", collider)
                self.assertEqual(bounds(bpy.data.objects), BOUNDS, (extension, collider))
