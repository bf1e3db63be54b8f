"""Reads the declarations of the C headers, which keep to a few plain forms."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Variable:
    """A parameter or a field. A pointer to a function has the type `callback`."""

    name: str
    type: str
    nullable: bool = False
    length: int = 1
    parameter_count: int = 0

    @property
    def is_pointer(self) -> bool:
        return self.type.endswith("*") or self.type.endswith("callback")

    @property
    def is_const(self) -> bool:
        return self.type.startswith("const ")

    @property
    def base(self) -> str:
        """The type without `const` and one `*`."""
        return self.type.removeprefix("const ").removesuffix("*")


@dataclass(frozen=True)
class Function:
    result: str
    parameters: list[Variable]


@dataclass(frozen=True)
class CApi:
    functions: dict[str, Function]
    structs: dict[str, list[Variable]]
    enums: dict[str, dict[str, int]]

    def is_sized(self, name: str) -> bool:
        return name in self.structs and self.structs[name][0].name == "size"


def read_variable(text: str) -> Variable:
    nullable = "CAIRN_NULLABLE" in text
    text = " ".join(text.replace("CAIRN_NULLABLE", "").split())
    if callback := re.search(r"\(\*(\w+)\)", text):
        return Variable(callback[1], "callback", nullable, parameter_count=text.count(","))
    plain = re.fullmatch(r"(.+) (\w+)(?:\[(\d+)\])?", text)
    if not plain:
        raise ValueError(f"cannot read the declaration '{text}'")
    return Variable(plain[2], plain[1], nullable, int(plain[3] or 1))


def read_c_api(include: Path) -> CApi:
    text = "\n".join(header.read_text(encoding="utf-8") for header in sorted(include.glob("cairn/c/*.h")))
    text = re.sub(r"//.*", "", text)
    functions = {
        name: Function(result, [read_variable(part) for part in parameters.split(",") if part != "void"])
        for result, name, parameters in re.findall(r"^CAIRN_API\s+([^(]+?)\s+(\w+)\(([^)]*)\);", text, re.MULTILINE)
    }
    if len(functions) != len(re.findall(r"^CAIRN_API\b", text, re.MULTILINE)):
        raise ValueError("a function's declaration has a form that this script cannot read")
    structs = {
        name: [read_variable(field) for field in body.split(";")[:-1]]
        for name, body in re.findall(r"typedef struct (\w+) \{([^}]*)\}", text)
    }
    enums = {
        name: {constant: int(value) for constant, value in re.findall(r"(\w+) = (\d+)", body)}
        for name, body in re.findall(r"typedef int32_t (\w+);\s*enum \{([^}]*)\}", text)
    }
    return CApi(functions, structs, enums)
