"""What `cmake --install` leaves, which is what the packages hold."""

import json
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from program import BIN


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        subprocess.run(["cmake", "--install", BIN.parent, "--prefix", cls.root], check=True, stdout=subprocess.DEVNULL)
        cls.program = cls.root / "bin" / "inkcad"
        cls.notices = cls.root / "share" / "doc" / "inkcad"

    def test_it_reads_ink(self):
        (self.root / "in.ndjson").write_text(json.dumps({"drawing": [[[0, 100, 200], [0, 1, 0]]]}))
        subprocess.run([self.program, "convert", "in.ndjson", "-o", "out.json"], cwd=self.root, env={}, check=True)
        self.assertEqual(json.loads((self.root / "out.json").read_text())["primitives"][0]["type"], "line")

    def test_the_window_loads_its_own_openblas_and_portal_theme_and_has_ibus(self):
        environment = {
            "HOME": str(self.root),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "QT_QPA_PLATFORM": "offscreen",
            "QT_QPA_PLATFORMTHEME": "gtk3",
        }
        window = self.enterContext(subprocess.Popen([self.program], env=environment, stderr=subprocess.DEVNULL))
        self.addCleanup(window.kill)
        # The window's icon needs this plugin, which Qt therefore loads after the theme.
        loaded = ""
        while "libqsvg" not in loaded and window.poll() is None:
            time.sleep(0.05)
            loaded = Path(f"/proc/{window.pid}/maps").read_text()
        libraries = self.root / "lib" / "inkcad"
        for name in ("libopenblas", "qt6/plugins/platformthemes/libqxdgdesktopportal"):
            self.assertTrue(str(libraries / name) in loaded, name)
        self.assertTrue(list(libraries.glob("qt6/plugins/platforminputcontexts/libibus*")))

    def test_every_library_has_its_licence_and_the_address_of_its_source(self):
        self.assertIn("third-party", (self.notices / "copyright").read_text())
        folder = self.notices / "third-party"
        self.assertIn("GNU GENERAL PUBLIC LICENSE\n", (folder / "GPL-3.0.txt").read_text())
        entries = {entry.split()[0]: entry for entry in (folder / "README").read_text().strip().split("\n\n")[1:]}
        self.assertLessEqual({"qt6-main", "libtorch", "libopenblas", "llvm-openmp", "libboost-headers"}, set(entries))
        for name, entry in entries.items():
            self.assertRegex(entry, r"Recipe: https://\S+/tree/[0-9a-f]{40}")
            if "GPL" in entry or "MPL" in entry:
                version = re.escape(entry.split()[1].rstrip(":"))
                self.assertRegex(entry, rf"Source: \S+{version}", name)
        for name in ("qt6-main", "libopenblas", "libboost-headers"):
            self.assertTrue(list((folder / name).iterdir()))
