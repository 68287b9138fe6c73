/* Which tiers of the kernels (kernels/layout.h) draw a scene. Sets of tiers have a bit for each. */
#ifndef OPENCL_TIERS_H
#define OPENCL_TIERS_H

#include "opencl/packed_scene.h"
#include "opencl/program.h"

/* The lowest tier starts on every tile, and each of the others takes those that have been handed on to it, or
 * to a tier that was left out just below it. This never depends on the damage, as tiers differ in rounding.
 */
typedef struct {
    uint32_t tiers;
    program_variant variant;
} tier_plan;

tier_plan plan_tiers(const connection *link, const packed_scene *scene);

/* For a single frame, compiling takes far longer than any tier takes to draw. So this has only the highest.
 */
static inline tier_plan plan_for_one_frame(const connection *link, tier_plan plan) {
    plan.tiers = 1U << (31 - __builtin_clz(plan.tiers));
    plan.variant.modes |= link->banded ? MODE_ONCE : 0;
    return plan;
}

/* The draws for which tiles are handed to a tier of the plan, other than its first. */
draw_extent handed_to(tier_plan plan, const packed_scene *scene, int32_t tier);

/* All that a plan with this dress may hold. */
uint32_t possible_tiers(const connection *link, int32_t dress);

static inline int32_t first_tier(tier_plan plan) { return __builtin_ctz(plan.tiers); }

/* The tier that can draw all of the scene. */
int32_t highest_tier(const packed_scene *scene);

/* How many draws of this tier or above a tile has, on average. */
double draws_in_a_tile(const packed_scene *scene, int32_t tier);

#endif
