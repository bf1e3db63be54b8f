// The whole public API.
#pragma once

#include <cairn/body.hpp>
#include <cairn/contact.hpp>
#include <cairn/destruction.hpp>
#include <cairn/draw.hpp>
#include <cairn/error.hpp>
#include <cairn/events.hpp>
#include <cairn/filter.hpp>
#include <cairn/forces.hpp>
#include <cairn/geometry.hpp>
#include <cairn/id.hpp>
#include <cairn/jobs.hpp>
#include <cairn/joints.hpp>
#include <cairn/loop.hpp>
#include <cairn/material.hpp>
#include <cairn/math.hpp>
#include <cairn/mover.hpp>
#include <cairn/profile.hpp>
#include <cairn/queries.hpp>
#include <cairn/settings.hpp>
#include <cairn/shape.hpp>
#include <cairn/version.hpp>
#include <cairn/world.hpp>
