#!/usr/bin/env python3
"""The scene of stack.c, through ctypes. Its argument is the path of the shared library."""

import sys
from ctypes import CDLL, Structure, byref, c_char_p, c_float, c_int32, c_size_t, c_uint32, c_uint64, c_void_p, sizeof

STATIC, DYNAMIC = 0, 2
CIRCLE, BOX = 0, 4


class Vec2(Structure):
    _fields_ = [("x", c_float), ("y", c_float)]


# A binding need only declare a struct as far as the last field that it uses. The rest take their defaults.
class BodyDef(Structure):
    _fields_ = [("size", c_uint32), ("type", c_int32), ("position", Vec2)]


class Geometry(Structure):
    _fields_ = [
        ("size", c_uint32), ("type", c_int32), ("radius", c_float), ("center", Vec2), ("a", Vec2), ("b", Vec2),
        ("half_extents", Vec2), ("angle", c_float),
    ]


class HitEvent(Structure):
    _fields_ = [("body_a", c_uint64), ("body_b", c_uint64)]


library = CDLL(sys.argv[1])
library.cairn_last_error.restype = c_char_p


def call(name: str, *arguments: object) -> None:
    if library[f"cairn_{name}"](*arguments) != 0:
        raise RuntimeError(library.cairn_last_error().decode())


def add(world: c_void_p, body_type: int, position: Vec2, geometry: Geometry) -> c_uint64:
    body = c_uint64()
    call("world_create_body", world, byref(BodyDef(sizeof(BodyDef), body_type, position)), byref(body))
    call("world_create_shape", world, body, byref(geometry), None, None)
    return body


def box(half_width: float, half_height: float) -> Geometry:
    return Geometry(sizeof(Geometry), BOX, half_extents=Vec2(half_width, half_height))


def main() -> None:
    world = c_void_p()
    call("world_create", None, byref(world))
    add(world, STATIC, Vec2(0, -1), box(50, 1))
    for row in range(8):
        add(world, DYNAMIC, Vec2(0, 0.5 + row), box(0.5, 0.5))
    ball = add(world, DYNAMIC, Vec2(-5, 3), Geometry(sizeof(Geometry), CIRCLE, radius=0.75))
    call("body_set_velocity", world, ball, Vec2(20, 0))

    hits, count, hit_count = (HitEvent * 64)(), c_size_t(), 0
    for _ in range(180):
        call("world_step", world, c_float(1 / 60))
        call("world_events_hits", world, hits, c_size_t(sizeof(HitEvent)), c_size_t(len(hits)), byref(count))
        hit_count += count.value

    state = c_uint64()
    call("world_get_state_hash", world, byref(state))
    print(f"{hit_count} hits, hash {state.value:016x}")
    call("world_destroy", world)


if __name__ == "__main__":
    main()
