#!/usr/bin/env python3
"""Fails where the C++ API has a call, an overload, a parameter, a field or an enumerator that the C API lacks.

`Body::set_velocity` needs `cairn_body_set_velocity`, and `Body::velocity` needs `cairn_body_get_velocity`, with
parameters of the same names. The tables here hold what does not follow that rule.
"""

import argparse
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from c_api import CApi, read_c_api
from cpp_api import Call, CppApi, read_cpp_api

JOINTS = "revolute prismatic distance weld wheel target motor pulley gear".split()

# What C does without, and why.
EXCEPTIONS = {
    r"Id::.*": "An id is its bits.",
    r"IdRange::.*": "The ids are copied to an array.",
    r"ShapePredicate::.*": "It is the function pointer `accept`.",
    r"World::operator\[\]|Const(Body|Shape|Joint)::id": "There are no views: each call takes the world and the id.",
    r"\w+::operator(==|<=>)|ContactEvent::(involves|other)": "They only compare fields.",
    r"Polygon::(rounded|radius|vertices)": "They are the fields `radius` and `points` of cairn_geometry.",
    r"Wake::(Yes|No)": "It is a bool.",
}

# Each overload, and each call of another name, with the C functions that stand for it.
CALLS = {
    "World::World()": "world_create",
    "World::World(def)": "world_create",
    "World::events()": "world_events_hits",
    "World::create_joint(a, b, joint, def)": " ".join(f"world_create_{joint}_joint" for joint in JOINTS),
    **{
        f"World::{form}{verb}_shapes(body, {source}, def{problem})": f"world_{verb}_{source}_shapes"
        for verb in ("create", "replace")
        for source in ("outline", "chain")
        for form, problem in (("", ""), ("try_", ", problem"))
    },
    **{
        f"World::{verb}({kind})": f"world_{verb}_{kind}"
        for verb in ("destroy", "contains")
        for kind in ("body", "shape", "joint")
    },
    **{
        f"World::{name}({arguments}, {vector}filter)": f"world_{name}"
        for name, arguments, results in (
            ("cast_ray_all", "origin, translation", "hits"),
            ("cast_shape_all", "geometry, position, angle, translation", "hits"),
            ("overlap_point", "point", "found"),
            ("overlap_box", "lower, upper", "found"),
            ("overlap_shape", "geometry, position, angle", "found"),
        )
        for vector in ("", f"{results}, ")
    },
    "World::distance(a, b)": "world_get_distance",
    "World::distance(point, b)": "world_get_point_distance",
    "World::distance(geometry, position, angle, b)": "world_get_geometry_distance",
    "World::try_load(bytes, options, problem)": "world_load",
    "ConstBody::joints()": "body_get_joints",
    "ConstBody::joints(list)": "body_get_joints",
    "ConstBody::contacts()": "body_get_contacts",
    "ConstBody::contacts(list)": "body_get_contacts",
    "Body::set_transform(position, angle)": "body_set_transform",
    "Body::set_transform(position, angle, wake)": "body_set_transform",
    "Body::apply_force(force, wake)": "body_apply_force",
    "Body::apply_force(force, point, wake)": "body_apply_force_at",
    "Body::apply_impulse(impulse, wake)": "body_apply_impulse",
    "Body::apply_impulse(impulse, point, wake)": "body_apply_impulse_at",
    "ConstShape::visitors()": "shape_get_visitors",
    "ConstShape::visitors(list)": "shape_get_visitors",
    "Polygon::try_hull(points)": "polygon_hull",
    "try_convex_pieces(outline, problem)": "convex_pieces",
    "GameLoop::GameLoop(world, def)": "game_loop_create",
    "GameLoop::advance(seconds)": "game_loop_advance",
    "GameLoop::advance(seconds, before_step)": "game_loop_advance",
    "GameLoop::advance(seconds, before_step, after_step)": "game_loop_advance",
    "GameLoop::events()": "game_loop_get_step_count",
    "JobSystem::Job::run(index)": "job_run",
    "SolverSettings::classic()": "solver_settings_init_classic",
    "to_string(simd)": "simd_to_string",
}

# Parameters that C has in another form: a list is `items`, and a problem is the last error.
LISTS = {"list", "hits", "found", "points"}
ELSEWHERE = {"Mover::move": {"hits": "cairn_world_get_mover_hits"}}

# These are all types of the one struct.
GEOMETRIES = {"Circle", "Capsule", "Segment"}


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name.removeprefix("Const")).lower()


def lacks_of_call(call: Call, c: CApi, is_overloaded: bool) -> Iterator[str]:
    prefix = f"cairn_{snake(call.scope)}_" if call.scope else "cairn_"
    if call.signature in CALLS:
        names = [f"cairn_{name}" for name in CALLS[call.signature].split()]
    elif is_overloaded:
        yield f"{call.signature} is an overload that has no entry in CALLS"
        return
    elif call.is_virtual:
        fields = c.structs.get(prefix[:-1], [])
        if not any(field.name == call.name and field.parameter_count >= len(call.parameters) for field in fields):
            yield f"{call.signature} needs a field of {prefix[:-1]} that takes its arguments"
        return
    else:
        getter = f"{prefix}get_{call.name}"
        names = [getter if getter in c.functions else prefix + call.name]
    for name in names:
        if name not in c.functions:
            yield f"{call.signature} needs {name}"
            continue
        given = {"problem"} | {parameter.name for parameter in c.functions[name].parameters}
        given |= LISTS if "items" in given else set()
        given |= {key for key, other in ELSEWHERE.get(call.path, {}).items() if other in c.functions}
        yield from (f"{call.signature} needs `{it}` in {name}" for it in call.parameters if it not in given)


def lacks_of_field(owner: str, name: str, c: CApi) -> Iterator[str]:
    if owner == "Events":
        functions = (f"cairn_{source}_events_{name}" for source in ("world", "game_loop"))
        yield from (f"Events::{name} needs {function}" for function in functions if function not in c.functions)
        return
    struct = "cairn_geometry" if owner in GEOMETRIES else f"cairn_{snake(owner)}"
    if not any(field.name == name for field in c.structs.get(struct, [])):
        yield f"{owner}::{name} needs a field of {struct}"


def lacks(cpp: CppApi, c: CApi) -> Iterator[str]:
    unused = set(EXCEPTIONS)

    def is_wanted(path: str) -> bool:
        patterns = {pattern for pattern in EXCEPTIONS if re.fullmatch(pattern, path)}
        unused.difference_update(patterns)
        return not patterns

    calls = [call for call in cpp.calls if is_wanted(call.path)]
    paths = Counter(call.path for call in calls)
    signatures = Counter(call.signature for call in calls)
    for call in calls:
        yield from lacks_of_call(call, c, paths[call.path] > 1)
    yield from (f"{it} has overloads that their names do not tell apart" for it in signatures if signatures[it] > 1)
    for owner, name in cpp.fields:
        if is_wanted(f"{owner}::{name}"):
            for holder in [owner, *(heir for heir, base in cpp.bases.items() if base == owner)]:
                yield from lacks_of_field(holder, name, c)
    for enum, name, value in cpp.enumerators:
        constant = f"CAIRN_{snake(enum)}_{snake(name)}".upper()
        if is_wanted(f"{enum}::{name}") and c.enums.get(f"cairn_{snake(enum)}", {}).get(constant) != value:
            yield f"{enum}::{name} needs {constant} = {value}"
    for scope, name in cpp.constants:
        if is_wanted(f"{scope}::{name}") and f"cairn_{snake(scope).removesuffix('s')}_init_{name}" not in c.functions:
            yield f"{scope}::{name} needs an init function"
    yield from (f"{it} is in CALLS, but not in the C++ API" for it in CALLS if it not in signatures)
    yield from (f"{it} is in EXCEPTIONS, but matches nothing" for it in unused)


# For the self-test: a header, a text in it, what to put before that, and how the complaint must begin.
ADDITIONS = [
    ("world.hpp", "void step(float dt);", "void explode_all();", "World::explode_all() needs"),
    ("world.hpp", "void step(float dt);", "void step(float dt, int parts);", "World::step(dt, parts) is an overload"),
    ("world.hpp", "bool destroy(BodyId body);", "bool destroy(int body);", "World::destroy(body) has overloads"),
    ("body.hpp", "float mass, const Vec2& point)", "int rider, ", "Body::carry(rider, mass, point) needs `rider`"),
    ("body.hpp", "int dominance = 0;", "float charge = 0;", "BodyDef::charge needs"),
    ("events.hpp", "std::uint64_t body_data_a = 0;", "int age = 0;", "HitEvent::age needs"),
    ("events.hpp", "std::span<const HitEvent> hits{};", "std::span<const int> sparks{};", "Events::sparks needs"),
    ("material.hpp", "Smaller,\n", "Sum,", "Mix::Sum needs"),
    ("material.hpp", "Smaller,\n", "", "Mix::Smaller needs"),
    ("material.hpp", "inline constexpr Material wood", "inline constexpr Material tar{};", "materials::tar needs"),
    ("draw.hpp", "virtual void circle(", "virtual void text(int size) {}", "Canvas::text(size) needs"),
    ("forces.hpp", "void explode(", "void implode(World& world);", "implode(world) needs"),
]


def unnoticed_additions(clang: str, include: Path, flags: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(include / "cairn", copy / "cairn")
        for name, place, addition, _ in ADDITIONS:
            header = copy / "cairn" / name
            header.write_text(header.read_text("utf-8").replace(place, addition + place, 1), "utf-8")
        found = list(lacks(read_cpp_api(clang, copy, flags), read_c_api(copy)))
    return [f"No complaint began '{start}'" for *_, start in ADDITIONS if not any(it.startswith(start) for it in found)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang", default="clang++-16")
    parser.add_argument("--include", type=Path, default=Path(__file__).resolve().parents[2] / "include")
    parser.add_argument("--self-test", action="store_true", help="check that additions to a copy are noticed")
    parser.add_argument("-I", dest="folders", action="append", default=[], help="where GLM is")
    options = parser.parse_args()
    flags = [f"-idirafter{folder}" for folder in options.folders]
    if options.self_test:
        problems = unnoticed_additions(options.clang, options.include, flags)
    else:
        problems = list(lacks(read_cpp_api(options.clang, options.include, flags), read_c_api(options.include)))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
