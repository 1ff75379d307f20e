"""Usage: compare.py OLD.abi NEW.abi. Fails unless NEW, a dump by abidw, only adds to OLD.

abidiff cannot be told this rule: once it lets a struct grow, it hides the struct's other changes.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, parse


class Field(NamedTuple):
    name: str
    type: str
    bit: int


class Struct(NamedTuple):
    bits: int
    fields: list[Field]


class Abi:
    def __init__(self, path: str) -> None:
        root = parse(path).getroot()
        self.types = {node.attrib["id"]: node for node in root.iter() if "id" in node.attrib}
        self.soname = root.get("soname")
        self.nodes = {symbol.attrib["name"]: symbol.get("version", "")
                      for symbol in root.iter("elf-symbol")}
        self.functions = {node.attrib["name"]: self.spell(node)
                          for node in root.iter("function-decl") if "elf-symbol-id" in node.attrib}
        self.structs = {node.attrib["name"]: self.layout(node) for node in root.iter("class-decl")
                        if node.attrib["name"].startswith("sepglow_") and len(node)}

    def layout(self, struct: Element) -> Struct:
        return Struct(int(struct.attrib["size-in-bits"]), [
            Field(member[0].attrib["name"], self.type_of(member[0]),
                  int(member.attrib["layout-offset-in-bits"]))
            for member in struct.findall("data-member")])

    def type_of(self, node: Element) -> str:
        return self.spell(self.types[node.attrib["type-id"]])

    def spell(self, node: Element) -> str:
        """A type in words, with its typedefs undone."""
        if node.tag == "typedef-decl":
            return self.type_of(node)
        if node.tag == "pointer-type-def":
            return self.type_of(node) + " *"
        if node.tag == "qualified-type-def":
            return self.type_of(node) + (" const" if node.get("const") else "")
        if node.tag == "array-type-def":
            return self.type_of(node) + "".join(f"[{side.get('length')}]" for side in node)
        if node.tag in ("function-decl", "function-type"):
            *parameters, result = ("..." if part.get("is-variadic") else self.type_of(part)
                                   for part in node)
            return f"{result} ({', '.join(parameters)})"
        return node.attrib["name"]


def struct_faults(name: str, old: Struct, new: Struct) -> Iterator[str]:
    for field in old.fields:
        if field not in new.fields:
            yield f"{name}.{field.name} is no longer {field.type} at byte {field.bit // 8}"
    if old.fields[0].name != "size" and new.bits != old.bits:
        yield f"{name} has no size field, so it cannot change its size"
    for field in new.fields:
        if field.bit < old.bits and field.name not in (known.name for known in old.fields):
            yield f"{name}.{field.name} is new, but lies within the old struct"


def faults(old: Abi, new: Abi, headers: str) -> Iterator[str]:
    if new.soname != old.soname:
        yield f"the soname is no longer {old.soname}"
    for name, node in old.nodes.items():
        if new.nodes.get(name) != node:
            yield f"{name} is no longer exported in {node}"
        elif new.functions.get(name) != old.functions[name]:
            yield f"{name} was {old.functions[name]}, and is {new.functions.get(name)}"
    for name, node in new.nodes.items():
        if name not in old.nodes and (not node or node in old.nodes.values()):
            yield f"{name} is new, so it needs a new version node"
    for name, struct in old.structs.items():
        # abidw keeps an opaque struct too, if its private header has the name of a public one.
        if f"struct {name} {{" in headers:
            yield from struct_faults(name, struct, new.structs.get(name, Struct(0, [])))


if __name__ == "__main__":
    public = "".join(path.read_text() for path in Path(sys.argv[1]).parent.glob("sepglow/*.h"))
    sys.exit("\n".join(faults(Abi(sys.argv[1]), Abi(sys.argv[2]), public)) or None)
