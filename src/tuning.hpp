// Every tuned number of the narrow phase and the solver, with its unit and the reason for its value. A number with no
// unit is a ratio. Metres are scaled by a world's `units_per_meter`. docs/solver.md explains the methods.
#pragma once

#include <cstdint>

namespace cairn::detail::tuning {

// ---- Tolerances

// m. Shapes this near are touching, and axes this alike are equally good. It is above rounding within a kilometre.
inline constexpr float touch = 0.00025F;
// m. Surfaces this nearly level count as one, which allows for a level editor's rounding.
inline constexpr float flush = 0.002F;
// m. The speculative margin: shapes that come this near within a step get a contact. A step's gravity is well within
// it.
inline constexpr float margin = 0.02F;
// m/s. A sliding contact sticks again below this, which is too slow to be seen.
inline constexpr float stick_speed = 0.001F;
// Shapes begin to touch within `flush`, and cease at this many times that, so that events do not chatter.
inline constexpr float touch_hysteresis = 2.5F;

// s. A longer step is taken in parts, or its sweeps would make a pair of every two bodies, and piles would burst. A few
// bodies can do without: n that are awake take at most  (n / bodies_in_one_part)^2  parts, and never more than the
// most.
inline constexpr float longest_step = 0.1F;
inline constexpr float bodies_in_one_part = 3;
inline constexpr float most_step_parts = 64;

// ---- Cached poses and boxes

// m. How far a body may move before its manifolds are made again. It is half the slop, so their error never shows.
inline constexpr float drift = 0.0005F;
// A thin body may move only this share of its thickness, and no less than this share of `drift`.
inline constexpr float drift_of_thickness = 0.01F;
inline constexpr float least_drift_share = 0.02F;
// m. A manifold is kept, with new gaps, until its bodies have moved this far against each other, or that share of the
// thinner one. Its levers are then off by as much, and its gaps by micrometres.
inline constexpr float relative_drift = 0.002F;
// Where forces alone take a body this share of the margin in a step, its manifolds are always made again.
inline constexpr float slack_of_margin = 0.75F;
// m, and a share of a box's width plus height. The lesser pads a moving box: more costs pairs, and less tree edits.
inline constexpr float greatest_padding = 0.05F;
inline constexpr float padding_share = 0.05F;
// A box that is so much too large is made again, as after a fast body has stopped.
inline constexpr float loosest_box = 1.5F;
// Shapes. A moving body of so many gets a tree of its own. With fewer, moving all their boxes costs no more than that.
inline constexpr std::uint32_t fewest_for_a_tree = 64;

// ---- Manifolds

// rad. Edges that turn by less than this are one face. A float's normal is good to about a tenth of it.
inline constexpr float flat_angle = 1e-4F;
// Vertices, of both shapes. With more, calipers in one lane are quicker than trying every pair in all.
inline constexpr int most_vertices_to_pair = 48;
// A's face wins a tie within this share of `touch`, so that the choice of face does not flicker.
inline constexpr float face_tie = 0.25F;
// Two corners win over a face within this share of that tie, since far apart a slight gain is a long way sideways.
inline constexpr float corner_tie = 0.02F;
// Cosines of the angle between a contact's normal and a one-way shape's: to become solid (60 degrees), and to stay so.
inline constexpr float steepest_landing = 0.5F;
inline constexpr float steepest_hold = 0.1F;
// A cosine. Two such normals within a degree are of one face.
inline constexpr float same_side = 0.9998F;
// Shapes. No pile, however hard it is pressed, has a body inside so many others.
inline constexpr std::uint32_t least_burial = 8;

// ---- Ghost contacts at seams

// rad. Normals this alike are the same, to within rounding.
inline constexpr float same_normal = 1e-5F;
// A cosine. A true face within 26 degrees of the surface is a bend in it, and no ghost.
inline constexpr float gentle_bend = 0.9F;
// A cosine. A face that leans this far from a wall's carries the surface on.
inline constexpr float least_rise = 0.05F;
// Planes. This bounds the work for a shape that touches very many pieces.
inline constexpr std::uint32_t most_supports = 8;

// ---- Time of impact

// A body is fast where a step takes it farther than this share of its thickness. Past a half it could tunnel.
inline constexpr float fast_share = 0.4F;
// An overlap of this share of a body's thickness is more than the next step's contact can be trusted to undo.
inline constexpr float tunnel_depth = 0.4F;
// Shares of that thickness: how much deeper a pair that starts deep may sink, and how nearly such a depth is found.
inline constexpr float further_depth = 0.1F;
inline constexpr float depth_precision = 0.02F;
// A share of `touch`: how nearly a first touch is found. Under 1, a body that is stopped there does touch.
inline constexpr float shallow_precision = 0.9F;
// Shapes that pass sideways by less than this share of their thickness meet where the first manifold says.
inline constexpr float negligible_slide = 0.05F;
// rad. Conservative advancement trusts a manifold's points over this turn, in which an arc is within 1% of its chord.
inline constexpr float trusted_angle = 0.15F;
// Advances. Only a thin shape that spins many times in a step needs so many.
inline constexpr int most_advances = 48;
// Rounds. Stopping one body can send another into it. The last heeds static shapes alone, which therefore always hold.
inline constexpr int continuous_rounds = 3;

// ---- Warm start

// A warm start is pulled this far toward its running mean, which follows the forces at this rate a step. That damps the
// slow waves of a deep pile; a stronger pull lags behind a load that changes.
inline constexpr float pull = 0.08F;
inline constexpr float mean_rate = 0.05F;
// m/s. No warm start exceeds these times its effective mass. Only a crushed body bears more, and it must give way.
inline constexpr float contact_strength = 600;
inline constexpr float joint_strength = 2000;
// s. After a shorter step than this, an impulse that mends an old error would pass for a huge force.
inline constexpr float shortest_force_time = 0.002F;
// A step remembers this much of the longest recent one, so that a short step among long ones counts for little.
inline constexpr float step_memory = 0.9F;
// Bodies. A new structure of fewer gets no first warm start, since the iterations have no trouble with it.
inline constexpr std::uint32_t fewest_to_seed = 8;
// A cosine with gravity. A steeper contact holds nothing up in that first warm start.
inline constexpr float least_support = 0.1F;
// Its solve of one body ends at this relative change, or after so many rounds. A body may bear thousands of others.
inline constexpr double seed_precision = 1e-8;
inline constexpr int seed_rounds = 100;

// ---- Iterations

// Nesterov's momentum after k iterations is the greater of  min(momentum, k / (k + first_ramp))  and  1 - ramp / k.
// With more, 8 iterations overshoot; with less, they reach fewer bodies into a pile.
inline constexpr float momentum = 0.85F;
inline constexpr float first_ramp = 0.5F;
inline constexpr float momentum_ramp = 3;
// It restarts where a round changes the speeds by this many times more than the best round did.
inline constexpr float divergence = 1.3F;
// Two points whose second keeps less than this share of its freedom are redundant: a float could not invert their
// block.
inline constexpr float least_point_freedom = 1e-4F;

// Iterations. Extra ones come in rounds of so many, which pay for the look at each island between them.
inline constexpr int round = 4;
// m. They go on until n constraints would give by under  min(give, least_give n^(3/4))  beneath their loads.
inline constexpr float give = 0.006F;
inline constexpr float least_give = 0.0001F;
// m/s. A constraint whose speed the last iteration changed by less than this is solved. It is far below `sleep_speed`.
inline constexpr float solved = 0.0003F;
// A slender island gets this many times the iterations at which it would buckle, as a safety factor.
inline constexpr float buckling = 4;
// Fewer contacts than this cannot buckle, and more bodies than this would make that rule too dear.
inline constexpr std::uint32_t fewest_to_buckle = 4;
inline constexpr std::uint32_t most_to_buckle = 512;
// Iterations. An island of n constraints gets at most  budget / sqrt(n)  extra ones, between these bounds. That keeps
// the slowest step within a few times the usual.
inline constexpr float budget = 600;
inline constexpr float least_budget = 4;
inline constexpr float greatest_budget = 136;
// This share is kept for position correction where a jointed body turns by more than so many radians in a substep.
inline constexpr float correction_reserve = 0.25F;
inline constexpr float fast_turn = 0.2F;
// Each loop of joints in an island counts their loads once more, up to this: a truss gives far more than its rods do.
inline constexpr float most_loops = 16;

// ---- Impacts

// Passes. Enough for an impact to cross a row of balls, and fewer in a large island.
inline constexpr std::uint32_t impact_passes = 32;
inline constexpr std::uint32_t least_impact_passes = 6;
// A bouncy contact is looked at from this share of the bounce threshold, since the step's gravity has yet to act.
inline constexpr float bounce_lookout = 0.25F;
// m/s. The least bounce threshold, below which rounding would bounce.
inline constexpr float least_bounce = 1e-4F;
// After an impact, a gap has at least this share of the substep to close in, which bounds its target.
inline constexpr float least_time_left = 0.01F;

// A contact passes a knock on where its impulse is over this many times its warm start's, through so many bodies at
// most.
inline constexpr float knock_ratio = 2;
inline constexpr int knock_reach = 16;

// ---- Heavy loads

// A kinematic body presses with at most this many times the forces on its island, which is enough for a lever or a
// wedge; plus what would change that island's speed by so many m/s more than keeping up with it does.
inline constexpr float ram_leverage = 20;
inline constexpr float ram_speed = 1;
// A squeezed body gets inertia, up to the heaviest body's over `scaling_ratio`, until its load would change its speed
// by no more than  scaling_speed + slip^2 / scaling_slip  in a step, both in m/s. The iterations can bear that ratio.
inline constexpr float scaling_ratio = 12;
inline constexpr float scaling_speed = 10;
inline constexpr float scaling_slip = 1;
// In loops of joints this share of their forces counts as load. With all of it, a linkage's added inertia feeds itself.
inline constexpr float joint_load = 0.3F;

// In a contact, a dominant body counts as at least this many times as heavy as the other. With more, a crate that it
// presses to a wall would give. That is not so where the normal is within 45 degrees of holding it up.
inline constexpr float dominant_ratio = 200;
inline constexpr float dominant_support = 0.7F;
// In an effective mass, a fixed axis counts as this share of a free one. A wedge flatter than its root is solved
// slowly.
inline constexpr float fixed_axis_give = 1e-4F;

// ---- Position correction

// Its momentum is the greater of this and  1 - momentum_ramp / k.  It has fewer iterations to recover in than
// velocities.
inline constexpr float correction_momentum = 0.7F;
// It starts from this share of the last correction, which fades once the overlap is gone; and from no more than so many
// metres times the mass, plus a share of F h^2.
inline constexpr float warm_correction = 0.95F;
inline constexpr float greatest_warm_correction = 0.1F;
inline constexpr float warm_correction_load = 0.4F;
// m/s. It parts dynamic bodies no faster than this, or a deep overlap would press its neighbours into each other.
inline constexpr float correction_speed = 1;
// m/s. In an island that touches nothing fixed, both limits rise where a contact's impulse over its mass is under this;
// by a factor of up to 1 / least_light_share.
inline constexpr float light_load = 0.001F;
inline constexpr float least_light_share = 1e-3F;
// It gets extra iterations, as if for this share of the load, where an error is over so many metres and can be seen.
inline constexpr float correction_share = 0.3F;
inline constexpr float visible_overlap = 0.001F;
inline constexpr float visible_joint_error = 0.0001F;
// m. Beyond this error a joint's rows are too far from linear, and are made again after each round.
inline constexpr float far_error = 0.02F;
// That ends where a round leaves more than this share of the error, as with joints that cannot all be met.
inline constexpr float least_progress = 0.9F;

// ---- Joints

// m or rad. The error that is left alone, so that a joint at rest costs no correction; and the most that a step undoes.
inline constexpr float joint_slack = 1e-4F;
inline constexpr float greatest_joint_correction = 0.2F;
// A step undoes only this share of the last so many metres of an error, so that joints and contacts settle on one
// answer.
inline constexpr float small_error_rate = 0.5F;
inline constexpr float small_joint_error = 0.003F;
// Joints. A body with more splits its mass among them. A cloth's knots have this many, and need no splitting.
inline constexpr float hub_joints = 4;
// rad a step. A rigid row follows its curve in full up to this turn. From twice that, the prediction would add energy.
inline constexpr float followed_turn = 0.7F;
// m. An arm that is shorter has no curve to follow.
inline constexpr float least_arm = 1e-4F;
// m. A line counts as at least this long, which bounds its stiffness across itself; a pulley's side stops there.
inline constexpr float shortest_line = 0.01F;
// A line that whips follows its curve less, by this times its added inertia and the square of its turn.
inline constexpr float whip = 10;
// A row that its joint's other rows leave less than this share of its freedom is rounding alone. So is a gear's row.
inline constexpr float least_row_freedom = 1e-9F;
inline constexpr float least_gear_freedom = 1e-6F;

// Geometric stiffness: a loaded link gets the inertia h^2 K times this, and with less a flail gains energy. A step
// keeps this much of the last one's stiffness K, since a chain's tension swings from step to step; and takes this share
// of the motion that the added inertia holds.
inline constexpr float geometric_stiffness = 3;
inline constexpr float stiffness_memory = 0.9F;
inline constexpr float geometric_damping = 0.05F;
// Across a line, this share of the bodies' own mass counts toward that inertia. Less than the second share is not worth
// a row.
inline constexpr float own_inertia_share = 0.5F;
inline constexpr float least_added_inertia = 1e-3F;

// m/s. The exact solve of joint trees takes a motor whose spare impulse over its mass exceeds this. A weaker one is
// likely to slip, and the iterations can bear its load.
inline constexpr float strong_motor = 10;
// m. It takes a rope with less slack than this, which is about to pull.
inline constexpr float taut = 0.002F;
// A row there that the others leave less than this share of its freedom is redundant. That can happen only between two
// parts that are both anchored. With less, a linkage at its dead centre builds up stress; with more, a taut bridge
// cannot bear a heavy load. Elsewhere the bound need only be above a double's rounding.
inline constexpr double least_anchored_freedom = 2e-5;
inline constexpr double least_freedom = 1e-12;

// ---- Sleep

// m/s and s. An island sleeps once no point of it has been faster for so long, which outlasts the top of a swing.
inline constexpr float sleep_speed = 0.01F;
inline constexpr float time_to_sleep = 0.5F;
// A large island that rests on something counts as still at up to this many times that speed: something in it always
// creeps.
inline constexpr float heap_sleep = 5;

} // namespace cairn::detail::tuning
