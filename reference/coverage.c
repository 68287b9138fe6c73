/* From distance to coverage. */
#include "reference/outline.h"

/* A centre this near an edge is on it, so that the rounding of decimal input decides no tie. */
#define TIE 1e-9

bool box_holds(const outline *shape, vec p, double outset) {
    p = add(p, (vec){TIE, TIE});
    return p.x >= shape->low.x - outset && p.x < shape->high.x + outset && p.y >= shape->low.y - outset &&
           p.y < shape->high.y + outset;
}

static bool has_closed_area(const outline *shape) {
    for (size_t i = 0; i < 4; i++)
        if (shape->grow != 0 && shape->radii[i].x != shape->radii[i].y)
            return false;
    return !shape->knob;
}

static double ramp(const outline *shape, vec p, double d, const options *set) {
    if (shape->feather > 0)
        return 1 - smoothstep(-shape->feather / 2, shape->feather / 2, d);
    switch (set->ramp) {
    case RAMP_SMOOTHSTEP: return 1 - smoothstep(-0.5, 0.5, d);
    case RAMP_WARP_ARTICLE: return 1 - smoothstep(-0.75, -0.1, d);
    case RAMP_WIDE: return 1 - smoothstep(-1, 1, d);
    case RAMP_INSIDE: return 1 - smoothstep(-1, 0, d);
    case RAMP_OUTSIDE: return 1 - smoothstep(0, 1, d);
    case RAMP_HARD: return d < -TIE || (d <= TIE && box_holds(shape, p, shape->grow));
    case RAMP_AREA:
        /* A pixel reaches no farther from its centre than half its diagonal. */
        if (fabs(d) < sqrt(0.5) && has_closed_area(shape))
            return outline_area(shape, p);
        break;
    default: break;
    }
    return clamp(0.5 - d, 0, 1);
}

static bool is_antialiased(const outline *shape, vec p, const options *set) {
    if (set->ramp_where == WHERE_ALL)
        return true;
    const size_t corner = quadrant_of(shape, p);
    const vec *r = shape->radii, q = add(beyond_edges(shape, corner, p), r[corner]);
    if (set->ramp_where == WHERE_ROUNDED)
        return r[corner].x > 0;
    if (set->ramp_where == WHERE_CORNERS)
        return q.x > 0 && q.y > 0 && box_holds(shape, p, shape->grow);
    return r[0].x + r[1].x + r[2].x + r[3].x > 0;
}

double outline_coverage(const outline *shape, vec p, double distance, const options *set) {
    static const double outsets[] = {[QUAD_0] = 0, [QUAD_HALF] = 0.5, [QUAD_1] = 1};
    double inside = 0;
    if (!shape->empty &&
        (set->quad_outset == QUAD_UNLIMITED || box_holds(shape, p, shape->grow + outsets[set->quad_outset])))
        inside =
            is_antialiased(shape, p, set) ? ramp(shape, p, distance, set) : box_holds(shape, p, shape->grow);
    return shape->invert ? 1 - inside : inside;
}
