// The whole public API, in C99. c/base.h has its rules, and the C++ headers describe each call and field.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/body.h>
#include <cairn/c/contact.h>
#include <cairn/c/destruction.h>
#include <cairn/c/draw.h>
#include <cairn/c/events.h>
#include <cairn/c/forces.h>
#include <cairn/c/geometry.h>
#include <cairn/c/jobs.h>
#include <cairn/c/joints.h>
#include <cairn/c/loop.h>
#include <cairn/c/material.h>
#include <cairn/c/mover.h>
#include <cairn/c/profile.h>
#include <cairn/c/queries.h>
#include <cairn/c/settings.h>
#include <cairn/c/shape.h>
#include <cairn/c/version.h>
#include <cairn/c/world.h>
