#!/usr/bin/env python3
"""Writes the calls that misuse.c runs, from the C headers, so that a new function is tested without being listed."""

import sys
from pathlib import Path

from c_api import CApi, Function, Variable, read_c_api

# Good values, where a default or the value for the type would not do.
BY_TYPE = {
    "cairn_world*": "sample->world",
    "const cairn_world*": "sample->world",
    "cairn_game_loop*": "sample->loop",
    "const cairn_game_loop*": "sample->loop",
    "cairn_world**": "&sample->made_world",
    "cairn_game_loop**": "&sample->made_loop",
    "const uint8_t*": "sample->save",
    "cairn_body_id": "sample->body",
    "cairn_shape_id": "sample->shape",
    "cairn_joint_id": "sample->joint",
    "cairn_vec2": "{0.5F, 0.25F}",
    "float": "0.5F",
    "double": "0.02",
    "int32_t": "2",
}
BY_NAME = {
    "const cairn_world* snapshot": "sample->snapshot",
    "cairn_body_id b": "sample->other_body",
    "cairn_shape_id b": "sample->other_shape",
    "cairn_joint_id a": "sample->hinge",
    "cairn_joint_id b": "sample->other_hinge",
    "cairn_vec2 to": "{-1, -2}",
    "cairn_vec2 upper": "{1, 2}",
    "cairn_vec2 wheel_b": "{3, 5}",
    "int32_t step": "0",
    "size_t byte_count": "sample->save_size",
    "size_t point_count": "3",
    "size_t body_count": "1",
    "size_t fluid_count": "1",
}
PLAIN_STRUCTS = {
    "cairn_limits": "{0.25F, 4}",
    "cairn_bounds": "{{-1, -1}, {1, 1}}",
    "cairn_mass_properties": "{1, {0, 0}, 1}",
    "cairn_joint_frames": "{{0, 0}, 0, {1, 0}, 0}",
}
FIELDS = {
    "cairn_geometry": {
        "type": "CAIRN_GEOMETRY_TYPE_POLYGON", "b.x": "1", "half_extents.x": "1", "half_extents.y": "1",
    },
    "cairn_distance_joint": {"anchor_b.x": "3"},
    "cairn_pulley_joint": {"anchor_b.x": "3", "wheel_a.y": "5", "wheel_b.y": "5"},
    "cairn_job_system": {"parallel_for": "sample_parallel_for"},
    "cairn_allocator": {"allocate": "sample_allocate", "deallocate": "sample_deallocate"},
}

# A geometry reads only the fields of its type.
GEOMETRY_TYPES = {"center": "CIRCLE", "a": "CAPSULE", "b": "SEGMENT", "half_extents": "BOX", "angle": "BOX"}
# What a move writes and never reads.
RESULT_FIELDS = {"cairn_mover": {"ground"}}
# The calls that use only some fields of their struct.
USED_FIELDS = {"cairn_mover_shift_origin": {"position", "last_position"}}
# A job exists only within a step. world_test.cpp has that call.
SKIPPED = {"cairn_job_run"}
STALE = {"cairn_body_id": "stale_body", "cairn_shape_id": "stale_shape", "cairn_joint_id": "stale_joint"}


class Call:
    """The statements that make good arguments for a function, and the faults that each spoil one of them."""

    def __init__(self, api: CApi, name: str, function: Function) -> None:
        self.api = api
        self.name = name
        self.parameters = function.parameters
        self.lines: list[str] = []
        self.faults: list[str] = []
        array = self.parameters[0]
        for parameter in self.parameters:
            self.add_argument(parameter, array)
            array = parameter if parameter.is_pointer and parameter.name != "count" else array

    def add_argument(self, argument: Variable, array: Variable) -> None:
        """A size or a capacity is that of `array`."""
        name = argument.name
        value = BY_NAME.get(f"{argument.type} {name}") or BY_TYPE.get(argument.type)
        if value is None and name.endswith("size"):
            value = f"sizeof({array.base})"
            self.faults += [f"{name} = 0", f"{name} += 8", f"{name} -= 1"]
        elif value is None and name.endswith("capacity"):
            value = f"sizeof {array.name}_data / sizeof *{array.name}"
        elif value is None and argument.type.endswith("*") and argument.base != "void":
            value = self.add_pointee(f"{name}_data", argument)
        self.lines.append(f"{argument.type} {name} = {value or 0};")
        if argument.is_pointer and not argument.nullable:
            self.faults.append(f"{name} = NULL")
        self.spoil(name, argument.type)

    def add_pointee(self, name: str, pointer: Variable) -> str:
        """Declares what a pointer points to, and gives its address."""
        kind = pointer.base
        if pointer.type == "const char**":
            self.lines.append(f"const char* {name} = NULL;")
        elif not pointer.is_const and not self.api.is_sized(kind):
            self.lines.append(f"static {kind} {name}[{'sizeof sample->save' if kind == 'uint8_t' else 64}];")
            return name
        elif kind == "cairn_vec2":
            self.lines.append(f"cairn_vec2 {name}[] = {{{{0, 0}}, {{1, 0}}, {{0, 1}}}};")
            self.spoil(f"{name}[2]", kind)
            return name
        elif self.api.is_sized(kind):
            self.lines.append(f"{kind} {name} = {kind}_default();")
            if "_init" not in self.name:
                self.faults += [f"{name}.size = 0", f"{name}.size += 8"]
            if pointer.name != "result":
                self.fill(name, kind)
        else:
            self.lines.append(f"{kind} {name} = {PLAIN_STRUCTS.get(kind) or BY_TYPE[kind]};")
            self.spoil(name, kind)
        return f"&{name}"

    def fill(self, name: str, kind: str) -> None:
        """Gives a struct every optional part, so that the fields of those are spoiled too."""
        self.lines += [f"{name}.{field} = {value};" for field, value in FIELDS.get(kind, {}).items()]
        fields = self.api.structs[kind]
        for field, after in zip(fields, fields[1:] + fields[:1]):
            path = f"{name}.{field.name}"
            if field.name in RESULT_FIELDS.get(kind, ()) or field.name not in USED_FIELDS.get(self.name, {field.name}):
                continue
            if field.name == f"has_{after.name}" and after.type == "float":
                self.lines.append(f"{path} = true, {name}.{after.name} = 2;")
            elif field.name == "points":
                self.lines.append(f"{path} = {self.add_pointee(f'{name}_points', field)}, {name}.point_count = 3;")
                self.faults.append(f"{path} = NULL")
            elif field.is_pointer and after.name.endswith("_count"):
                self.faults.append(f"{name}.{after.name} = 1")
            elif field.type == "callback" and not field.nullable:
                self.faults.append(f"{path} = NULL")
            elif field.name == "frames":  # They take the place of a joint's anchors, which would then go unread.
                self.lines.append(f"{field.base} frames = {PLAIN_STRUCTS[field.base]};")
                self.spoil(f"{path} = &frames, frames", field.base)
            elif field.is_const:
                self.lines.append(f"{path} = {self.add_pointee(f'{name}_{field.name}', field)};")
            elif kind == "cairn_geometry" and field.name in GEOMETRY_TYPES:
                retype = f"{name}.type = CAIRN_GEOMETRY_TYPE_{GEOMETRY_TYPES[field.name]}, {name}.radius = 0.25F"
                self.spoil(f"{retype}, {path}", field.type)
            elif field.type not in STALE:  # An id in a filter or a mover may outlive its body.
                self.spoil(path, field.type)

    def spoil(self, path: str, kind: str) -> None:
        if kind in ("float", "double"):
            self.faults.append(f"{path} = NAN")
        elif kind in self.api.enums:
            self.faults += [f"{path} = 99", f"{path} = 256", f"{path} = -1"]
        elif kind in STALE and "_contains_" not in self.name:
            self.faults += [f"{path} = sample->{STALE[kind]}", f"{path} = 0", f"{path} = UINT64_MAX"]
        for field in self.api.structs.get(kind, []):
            self.spoil(f"{path}.{field.name}", field.type)

    def text(self) -> str:
        cases = [f'case {number}: *what = "{fault}", {fault}; break;' for number, fault in enumerate(self.faults, 1)]
        arguments = ", ".join(parameter.name for parameter in self.parameters)
        forget = [f"if (status == CAIRN_OK) sample->{arguments} = NULL;"] if self.name.endswith("_destroy") else []
        body = [
            "(void)sample;", *self.lines, "switch (fault) {", "case 0: break;", *cases,
            "default: return NO_MORE_FAULTS;", "}",
            f"const cairn_status status = {self.name}({arguments});", *forget, "return status;",
        ]
        head = f"static cairn_status run_{self.name}(struct Sample* sample, int fault, const char** what) {{"
        return "\n    ".join([head, *body]) + "\n}\n"


def padding_check(name: str, last: Variable) -> str:
    """A field that took the place of padding would not change the size, and an older caller's would hold rubbish."""
    end = f"offsetof({name}, {last.name}) + sizeof((({name}*)0)->{last.name})"
    return f"typedef char {name}_ends_without_padding[{end} == sizeof({name}) ? 1 : -1];"


def main() -> None:
    api = read_c_api(Path(__file__).resolve().parents[2] / "include")
    names = [name for name, it in api.functions.items() if it.result == "cairn_status" and name not in SKIPPED]
    lines = [
        '#include "misuse.h"',
        "#include <math.h>",
        *(padding_check(name, fields[-1]) for name, fields in api.structs.items() if api.is_sized(name)),
        *(Call(api, name, api.functions[name]).text() for name in names),
        "const struct Call calls[] = {",
        *(f'    {{"{name}", run_{name}}},' for name in names),
        "};",
        f"const size_t call_count = {len(names)};\n",
    ]
    Path(sys.argv[1]).write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()
