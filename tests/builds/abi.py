"""The ABI check lets additions pass, and nothing else. Each case edits the dump of 1.0.0."""

import copy
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree.ElementTree import Element, parse

FOLDER = Path(os.environ["srcdir"], "build-aux/abi")
STORED = FOLDER / "1.0.0/libsepglow.abi"


class Compare(unittest.TestCase):
    def setUp(self) -> None:
        self.dump = parse(STORED)

    def find(self, tag: str, name: str) -> Element:
        return self.dump.findall(f".//{tag}[@name='{name}']")[0]

    def append_field(self, name: str) -> Element:
        struct = self.find("class-decl", name)
        member = copy.deepcopy(struct[0])
        member.set("layout-offset-in-bits", struct.attrib["size-in-bits"])
        member[0].set("name", "added")
        struct.set("size-in-bits", str(int(struct.attrib["size-in-bits"]) + 32))
        struct.append(member)
        return struct

    def add_symbol(self, **attributes: str) -> None:
        self.dump.getroot()[0].append(Element("elf-symbol", attributes, name="sepglow_added"))

    def expect(self, *faults: str) -> None:
        with tempfile.NamedTemporaryFile() as edited:
            self.dump.write(edited.name)
            done = subprocess.run([sys.executable, FOLDER / "compare.py", STORED, edited.name],
                                  capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr.splitlines()), (bool(faults), list(faults)))

    def test_additions_pass(self) -> None:
        self.append_field("sepglow_paint")
        self.add_symbol(version="SEPGLOW_1.1")
        self.expect()

    def test_a_plain_struct_cannot_grow(self) -> None:
        self.append_field("sepglow_rect")
        self.expect("sepglow_rect has no size field, so it cannot change its size")

    def test_an_addition_hides_no_other_change(self) -> None:
        size, intensity, *_ = self.append_field("sepglow_item")
        intensity[0].set("type-id", size[0].attrib["type-id"])
        self.expect("sepglow_item.intensity is no longer float at byte 4")

    def test_fields_cannot_change_places(self) -> None:
        x, y, *_ = self.find("class-decl", "sepglow_rect")
        x[0].set("name", "y")
        y[0].set("name", "x")
        self.expect("sepglow_rect.x is no longer int at byte 0",
                    "sepglow_rect.y is no longer int at byte 4")

    def test_a_field_cannot_go_inside(self) -> None:
        self.append_field("sepglow_limits")[-1].set("layout-offset-in-bits", "64")
        self.expect("sepglow_limits.added is new, but lies within the old struct")

    def test_a_new_symbol_cannot_join_an_old_node(self) -> None:
        self.add_symbol(version="SEPGLOW_1.0")
        self.expect("sepglow_added is new, so it needs a new version node")

    def test_a_symbol_cannot_move_or_go(self) -> None:
        self.find("elf-symbol", "sepglow_bake").set("version", "SEPGLOW_1.1")
        self.dump.getroot()[0].remove(self.find("elf-symbol", "sepglow_trim"))
        self.expect("sepglow_bake is no longer exported in SEPGLOW_1.0",
                    "sepglow_trim is no longer exported in SEPGLOW_1.0")

    def test_a_function_keeps_its_parameters(self) -> None:
        function = self.find("function-decl", "sepglow_trim")
        function.remove(function[0])
        self.expect("sepglow_trim was void (sepglow_context *), and is void ()")

    def test_the_soname_stays(self) -> None:
        self.dump.getroot().set("soname", "libsepglow.so.1")
        self.expect("the soname is no longer libsepglow.so.0")


if __name__ == "__main__":
    unittest.main()
