#include "reference/paint.h"

static vec place_point(const paint_context *context, const sdfref_gradient *gradient, vec p) {
    return gradient->units == SDFREF_UNITS_BOX ? add(context->corner, multiply(p, context->size))
                                               : scaled(p, context->scene->scale);
}

double gradient_position(const paint_context *context, const sdfref_paint *paint, vec p) {
    const sdfref_gradient *gradient = paint->gradient;
    if (paint->type == SDFREF_PAINT_LINEAR) {
        const vec from = place_point(context, gradient, gradient->from),
                  along = subtract(place_point(context, gradient, gradient->to), from);
        return dot(along, along) < ZERO_LENGTH * ZERO_LENGTH
                   ? (double)INFINITY
                   : dot(subtract(p, from), along) / dot(along, along);
    }
    const double scale = context->scene->scale;
    const vec radii =
        scaled(gradient->units == SDFREF_UNITS_BOX ? context->size : (vec){scale, scale}, gradient->radius);
    if (lesser(radii.x, radii.y) < ZERO_LENGTH)
        return INFINITY;
    return length(divide(subtract(p, place_point(context, gradient, gradient->center)), radii));
}

static double extended(double t, sdfref_extend extend) {
    if (extend == SDFREF_EXTEND_REPEAT)
        return t - floor(t);
    return extend == SDFREF_EXTEND_REFLECT ? fabs(t - 2 * round(t / 2)) : t;
}

/* Returns straight sRGB. */
rgba gradient_color(const sdfref_gradient *gradient, double t, const options *set) {
    const sdfref_stop *before = gradient->stops, *last = before + gradient->stop_count - 1;
    if (isinf(t) || before == last)
        return last->color;
    t = extended(t, gradient->extend);
    while (before + 1 < last && t >= before[1].offset)
        before++;
    const sdfref_stop *after = before + 1;
    if (after->offset == before->offset)
        return t < before->offset ? before->color : after->color;

    double share = (t - before->offset) / (after->offset - before->offset);
    if (set->gradient_ease == EASE_SMOOTHSTEP)
        share = smoothstep(0, 1, share);
    else if (set->gradient_clamp == GRADIENT_CLAMPED || gradient->space != SDFREF_SPACE_SRGB)
        share = clamp(share, 0, 1);
    const rgba a = to_space(before->color, gradient->space), b = to_space(after->color, gradient->space);
    const bool straight = set->interpolation == INTERPOLATE_STRAIGHT || (a.a == 1 && b.a == 1);
    return from_space(straight ? mix(a, b, share)
                               : unpremultiplied(mix(premultiplied(a), premultiplied(b), share)),
                      gradient->space);
}
