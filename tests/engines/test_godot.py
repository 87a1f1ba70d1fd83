"""The example's robot, emitted into a project and imported by real Godot. `scripts/test-engines` runs this."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

HERE = Path(__file__).parent
ROBOT = HERE.parents[1] / "integrations/three/assets/models/robot.vox"
STANDING = {"match": "robot", "front": "-y", "origin": "bottom", "scale": 0.1}
BOUNDS = [(-0.5, 0, -0.3), (0.5, 2, 0.3)]
PATIENCE_SECONDS = 300


def rounded(point, digits=4):
    return tuple(round(coordinate, digits) for coordinate in point)


def bounds(points, digits=4):
    return [rounded(map(end, zip(*points)), digits) for end in (min, max)]


class Godot(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = self.folder / "game"
        self.godot = ["godot3-server", "--path", self.project]
        self.environment = {"PATH": os.environ["PATH"], "HOME": self.folder}
        self.project.mkdir()
        (self.project / "project.godot").touch()
        (self.folder / "src").mkdir()
        shutil.copy(ROBOT, self.folder / "src")

    def emit(self, **keys):
        (self.folder / "src/voxbake.json").write_text(json.dumps({"rules": [STANDING | keys]}))
        command = ["voxbake", "build", "src", "--emit", "game/assets", "--no-cache", "--json", "--quiet"]
        reply = subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE)
        return json.loads(reply.stdout)["emitted"]

    def run_importer(self):
        """The headless editor does not end even with `--quit`. An import's checksums are written last."""
        quiet = subprocess.DEVNULL
        editor = subprocess.Popen([*self.godot, "--editor"], env=self.environment, stdout=quiet, stderr=quiet)
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not any(file.stat().st_size for file in self.project.glob(".import/robot.glb-*.md5")):
                self.assertIsNone(editor.poll(), "the editor has ended")
                self.assertLess(time.monotonic(), deadline, "the editor has imported nothing")
                time.sleep(0.1)
        finally:
            editor.kill()
            editor.wait()

    def imported(self, **keys):
        """The nodes under the scene's root, by name."""
        self.emit(**keys)
        self.run_importer()
        command = [*self.godot, "--script", shutil.copy(HERE / "describe.gd", self.project)]
        printed = subprocess.check_output(
            command, env=self.environment, stderr=subprocess.DEVNULL, text=True, timeout=PATIENCE_SECONDS
        )
        [line] = [line for line in printed.splitlines() if line.startswith("{")]
        return json.loads(line)["robot"]["children"]

    def test_size_pivots_attachment_points_and_clips(self):
        nodes = self.imported()
        parts = nodes["Node"]["children"]
        self.assertEqual(bounds([point for part in parts.values() for point in part["points"]]), BOUNDS)
        self.assertEqual(rounded(parts["arm"]["position"]), (-0.4, 1, 0))
        self.assertEqual(rounded(parts["antenna"]["position"]), (-0.05, 2, 0.05))
        self.assertEqual(nodes["AnimationPlayer"]["seconds"], {"wave": 1})

    def check_collider(self, kind):
        bodies = self.imported(collider=kind)["collider"]["children"].values()
        self.assertEqual({body["class"] for body in bodies}, {"StaticBody"})
        shapes = [shape for body in bodies for shape in body["children"].values()]
        self.assertEqual({shape["class"] for shape in shapes}, {"CollisionShape"})
        # Godot 3 samples a mesh to make its shapes, so they are right only to the nearest voxel.
        self.assertEqual(bounds([point for shape in shapes for point in shape["points"]], digits=1), BOUNDS)

    def test_boxes_become_shapes(self):
        self.check_collider("boxes")

    def test_a_hull_becomes_a_shape(self):
        self.check_collider("hull")

    def test_a_build_leaves_the_importers_files(self):
        self.imported()
        settings = self.project / "assets/robot.glb.import"
        before = settings.read_bytes()
        self.assertEqual(self.emit()["written"], 0)
        self.assertEqual(self.emit(scale=0.2)["written"], 1)
        self.assertEqual(settings.read_bytes(), before)
