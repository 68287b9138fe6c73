/* The pixels that an outline may touch, and those that it surely covers. */
#include "opencl/pack.h"

#include <math.h>

enum { FAR = UINT16_MAX };

pixel_box box_intersect(pixel_box a, pixel_box b) {
    return (pixel_box){{greater_int(a.side[0], b.side[0]), greater_int(a.side[1], b.side[1]),
                        lesser_int(a.side[2], b.side[2]), lesser_int(a.side[3], b.side[3])},
                       greater_int(a.notch, b.notch)};
}

bool box_is_empty(pixel_box box) { return box.side[0] >= box.side[2] || box.side[1] >= box.side[3]; }

bool core_contains(pixel_box core, pixel_box box) {
    const int32_t across = lesser_int(box.side[0] - core.side[0], core.side[2] - box.side[2]);
    const int32_t down = lesser_int(box.side[1] - core.side[1], core.side[3] - box.side[3]);
    return lesser_int(across, down) >= 0 && greater_int(across, down) >= core.notch;
}

static int32_t rounded_down(double value) { return (int32_t)clamp(value, 0, FAR); }
static int32_t rounded_up(double value) { return FAR - rounded_down(FAR - value); }

static pixel_box centres_within(double left, double top, double right, double bottom) {
    return (pixel_box){{rounded_up(left - 0.5), rounded_up(top - 0.5), rounded_down(right + 0.5),
                        rounded_down(bottom + 0.5)},
                       0};
}

pixel_box contour_bounds(const contour *shape, double margin) {
    if (shape->invert || shape->empty)
        return (pixel_box){{0, 0, shape->invert ? FAR : 0, FAR}, 0};
    const double *reach = shape->reach, extra = shape->grow + margin;
    const double half_width = (reach[0] + reach[2]) / 2 + extra,
                 half_height = (reach[1] + reach[3]) / 2 + extra;
    const sdfref_point middle = contour_point(shape, (reach[2] - reach[0]) / 2, (reach[3] - reach[1]) / 2);
    const double c = fabs(shape->turn.cos), s = fabs(shape->turn.sin);
    const double x = half_width * c + half_height * s, y = half_width * s + half_height * c;
    return centres_within(middle.x - x, middle.y - y, middle.x + x, middle.y + y);
}

static double ramp_reach(const contour *shape, uint8_t ramp) {
    if (shape->feather > 0)
        return shape->feather / 2;
    return ramp == RAMP_LINEAR || ramp == RAMP_SMOOTHSTEP || ramp == RAMP_AREA ? 0.5 : 1;
}

/* A centre at the very end of a ramp has no coverage, so a rect on whole pixels touches no others. */
pixel_box coverage_bounds(const contour *shape, uint8_t ramp) {
    return contour_bounds(shape, ramp_reach(shape, ramp) * (1 - 1e-7));
}

pixel_box coverage_core(const contour *shape, uint8_t ramp) {
    if (shape->invert || shape->empty || shape->knob || !is_upright(shape))
        return (pixel_box){{0}, 0};
    const double extra = shape->grow - ramp_reach(shape, ramp), *reach = shape->reach;
    const sdfref_point c = shape->centre;
    pixel_box core = centres_within(c.x - reach[0] - extra, c.y - reach[1] - extra, c.x + reach[2] + extra,
                                    c.y + reach[3] + extra);
    core.notch = rounded_up(largest_radius(shape) + greater(shape->grow, 0));
    return core;
}
