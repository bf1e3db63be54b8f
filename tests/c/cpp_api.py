"""Reads the public declarations of the C++ headers from clang's syntax tree."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Node = dict[str, Any]
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl"}


@dataclass(frozen=True)
class Call:
    scope: str
    name: str
    parameters: tuple[str, ...]
    is_virtual: bool

    @property
    def path(self) -> str:
        return f"{self.scope}::{self.name}".removeprefix("::")

    @property
    def signature(self) -> str:
        return f"{self.path}({', '.join(self.parameters)})"


@dataclass
class CppApi:
    calls: list[Call] = field(default_factory=list)
    fields: list[tuple[str, str]] = field(default_factory=list)
    enumerators: list[tuple[str, str, int]] = field(default_factory=list)
    constants: list[tuple[str, str]] = field(default_factory=list)
    bases: dict[str, str] = field(default_factory=dict)


def documents_in(text: str) -> Iterator[Node]:
    decoder = json.JSONDecoder()
    start = text.find("{")
    while start >= 0:
        node, end = decoder.raw_decode(text, start)
        yield node
        start = text.find("{", end)


def constant_in(node: Node) -> int | None:
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    values = (constant_in(child) for child in node.get("inner", []))
    return next((value for value in values if value is not None), None)


def add_call(api: CppApi, scope: str, node: Node) -> None:
    parameters = [child for child in node.get("inner", []) if child["kind"] == "ParmVarDecl"]
    types = [parameter["type"]["qualType"] for parameter in parameters]
    is_copy_or_move = len(types) == 1 and re.fullmatch(rf"(const )?(cairn::)?{scope} &&?", types[0])
    if node.get("explicitlyDeleted") or is_copy_or_move and node["name"] in (scope, "operator="):
        return
    # A list in braces is only another spelling of the span that its twin takes.
    if any("initializer_list" in type for type in types):
        return
    names = tuple(parameter.get("name", "_") for parameter in parameters)
    api.calls.append(Call(scope, node["name"], names, node.get("virtual", False)))


def add_members(api: CppApi, scope: str, parent: Node) -> None:
    is_public = parent.get("tagUsed") != "class"
    for node in parent.get("inner", []):
        kind, name = node["kind"], node.get("name", "")
        inner = f"{scope}::{name}".removeprefix("::")
        if kind == "AccessSpecDecl":
            is_public = node["access"] == "public"
        elif not is_public or node.get("isImplicit") or name == "detail":
            continue
        elif kind in FUNCTIONS:
            add_call(api, scope, node)
        elif kind == "FunctionTemplateDecl":
            add_call(api, scope, next(child for child in node["inner"] if child["kind"] in FUNCTIONS))
        elif kind in ("ClassTemplateDecl", "FriendDecl"):
            members = [child for child in node.get("inner", []) if child["kind"] != "ClassTemplateSpecializationDecl"]
            add_members(api, scope, {"inner": members})
        elif kind in ("NamespaceDecl", "CXXRecordDecl"):
            for base in node.get("bases", []):
                api.bases[inner] = base["type"]["qualType"].removeprefix("cairn::")
            add_members(api, inner, node)
        elif kind == "FieldDecl":
            api.fields.append((scope, name))
        elif kind == "VarDecl":
            api.constants.append((scope, name))
        elif kind == "EnumDecl":
            value = -1
            for child in node.get("inner", []):
                if child["kind"] == "EnumConstantDecl":
                    given = constant_in(child)
                    value = value + 1 if given is None else given
                    api.enumerators.append((inner, child["name"], value))


def read_cpp_api(clang: str, include: Path, flags: list[str]) -> CppApi:
    source = "".join(f"#include <cairn/{header.name}>\n" for header in sorted(include.glob("cairn/*.hpp")))
    command = [clang, "-std=c++20", "-fsyntax-only", f"-I{include}", *flags, "-xc++", "-"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=cairn"]
    dump = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    api = CppApi()
    for node in documents_in(dump):
        if node["kind"] == "NamespaceDecl" and node["name"] == "cairn":
            add_members(api, "", node)
    return api
