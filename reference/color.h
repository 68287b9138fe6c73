/* Alpha and colour spaces. */
#ifndef REFERENCE_COLOR_H
#define REFERENCE_COLOR_H

#include "base/support.h"
#include "scene/formula.h"

#include <sdfref/shape.h>

typedef sdfref_color rgba;

static inline rgba times(rgba c, double k) { return (rgba){c.r * k, c.g * k, c.b * k, c.a * k}; }
static inline rgba plus(rgba a, rgba b) { return (rgba){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a}; }
static inline rgba mix(rgba a, rgba b, double t) { return plus(times(a, 1 - t), times(b, t)); }
static inline rgba over(rgba top, rgba under) { return plus(top, times(under, 1 - top.a)); }
static inline rgba premultiplied(rgba c) { return (rgba){c.r * c.a, c.g * c.a, c.b * c.a, c.a}; }

static inline rgba unpremultiplied(rgba c) {
    return c.a > 0 ? (rgba){c.r / c.a, c.g / c.a, c.b / c.a, c.a} : (rgba){0, 0, 0, c.a};
}

static inline rgba clamped(rgba c) {
    return (rgba){clamp(c.r, 0, 1), clamp(c.g, 0, 1), clamp(c.b, 0, 1), clamp(c.a, 0, 1)};
}

/* A straight paint, as it is drawn. */
static inline rgba solid(rgba straight) { return premultiplied(clamped(straight)); }

/* Between straight sRGB and a straight colour in another space. Alpha passes through. */
rgba to_space(rgba srgb, sdfref_space space);
rgba from_space(rgba color, sdfref_space space);

/* Straight sRGB in and out, mixed as premultiplied colours of `space`. */
static inline rgba mix_stops(rgba from, rgba to, double share, sdfref_space space) {
    const bool converts = space != SDFREF_SPACE_SRGB, opaque = from.a == 1 && to.a == 1;
    const rgba a = converts ? to_space(from, space) : from, b = converts ? to_space(to, space) : to;
    const rgba mixed =
        opaque ? mix(a, b, share) : unpremultiplied(mix(premultiplied(a), premultiplied(b), share));
    return converts ? from_space(mixed, space) : mixed;
}

static inline rgba to_blend_space(rgba srgb, const formula *f) {
    return f->blend_space == BLEND_LINEAR ? to_space(srgb, SDFREF_SPACE_LINEAR) : srgb;
}

static inline rgba from_blend_space(rgba color, const formula *f) {
    return f->blend_space == BLEND_LINEAR ? from_space(color, SDFREF_SPACE_LINEAR) : color;
}

#endif
