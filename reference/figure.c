#include "reference/figure.h"

#include <stdlib.h>

static void place_paints(figure *fig) {
    const double scale = fig->scene->scale;
    sdfref_geometry upright = fig->shape->geometry;
    upright.rotate = 0;
    const outline plain = outline_of(&upright, scale, &fig->outer_options);
    const vec along = {fabs(plain.turn.x), fabs(plain.turn.y)};
    vec half = plain.high;
    if (upright.type == SDFREF_SEGMENT) {
        const double cap = plain.radii[0].x;
        const vec core = {half.x - cap, half.y - cap};
        half = (vec){dot(core, along) + cap, core.x * along.y + core.y * along.x + cap};
    }
    fig->box_corner = subtract(plain.origin, half);
    fig->box_size = scaled(half, 2);
    fig->pivot = upright.has_pivot ? scaled(upright.pivot, scale) : plain.origin;
    fig->turn = turn_of(fig->shape->geometry.rotate);
}

static void place_border(figure *fig) {
    const sdfref_border *border = fig->shape->border;
    const uint8_t combine = fig->outer_options.border_combine;
    double widths[4], outward[4];
    /* The article's shader mixes its border colour in even where the width is 0. */
    fig->bordered = combine == COMBINE_STRAIGHT_MIX;
    for (size_t i = 0; i < 4; i++) {
        widths[i] = border->widths[i] * fig->scene->scale;
        outward[i] = border->align == SDFREF_ALIGN_CENTER ? widths[i] / 2 : widths[i];
        fig->bordered |= widths[i] > 0;
        /* Zed moves the inner edge of a side without a border out of the outer edge's ramp. */
        if (widths[i] == 0 && combine == COMBINE_STRAIGHT_OVER)
            widths[i] = -0.5;
    }
    if (border->align != SDFREF_ALIGN_INSIDE)
        fig->outer = outline_spread(fig->outer, outward);
    fig->inner = fig->bordered ? outline_inset(fig->outer, widths, &fig->outer_options) : fig->outer;
}

static outline shadow_outline(const figure *fig, const sdfref_shadow *shadow) {
    const double scale = fig->scene->scale,
                 spread = (shadow->inset ? -shadow->spread : shadow->spread) * scale;
    outline cast =
        outline_spread(shadow->inset ? fig->inner : fig->outer, (const double[])SDFREF_WIDTHS(spread));
    cast.origin = add(cast.origin, turned(scaled(shadow->offset, scale), fig->turn));
    cast.feather = 0;
    outline_settle(&cast);
    /* A border that fills its box leaves no inner outline to spread. */
    cast.empty |= shadow->inset && fig->inner.empty;
    return cast;
}

bool figure_begin(figure *fig, const sdfref_scene *scene, const sdfref_shape *shape, options set) {
    *fig = (figure){.scene = scene,
                    .shape = shape,
                    .outer_options = options_for_shape(set, &shape->geometry),
                    .mask_options = options_for_others(set)};
    fig->outer = fig->inner = outline_of(&shape->geometry, scene->scale, &fig->outer_options);
    place_paints(fig);
    if (shape->border)
        place_border(fig);
    outline_settle(&fig->outer);
    outline_settle(&fig->inner);

    /* The quad and the shortcuts for square corners concern the outer edge of a shape without a border. */
    options *outer = &fig->outer_options, *inner = &fig->inner_options;
    if (fig->bordered && outer->ramp_where == WHERE_UNLESS_PLAIN)
        outer->ramp_where = WHERE_ALL;
    *inner = *outer;
    inner->quad_outset = QUAD_UNLIMITED;
    if (inner->ramp_where == WHERE_ROUNDED)
        inner->ramp_where = WHERE_ALL;
    if (inner->border_combine == COMBINE_STRAIGHT_MIX)
        inner->ramp = RAMP_SMOOTHSTEP;

    if (shape->shadow_count + shape->clip_count == 0)
        return true;
    fig->shadows = calloc(shape->shadow_count + shape->clip_count, sizeof(outline));
    if (!fig->shadows)
        return false;
    fig->clips = fig->shadows + shape->shadow_count;
    for (size_t i = 0; i < shape->shadow_count; i++)
        fig->shadows[i] = shadow_outline(fig, &shape->shadows[i]);
    for (size_t i = 0; i < shape->clip_count; i++) {
        fig->clips[i] = outline_of(&shape->clips[i], scene->scale, &fig->mask_options);
        outline_settle(&fig->clips[i]);
    }
    return true;
}

/* A polygon this close, in pixels or sigmas, changes a value by under 0.005 LSB. */
#define TRACE_TOLERANCE 2e-5

static bool trace_for_area(outline *shape, const options *set) {
    bool circular = true;
    for (size_t i = 0; i < 4; i++)
        circular = circular && shape->radii[i].x == shape->radii[i].y;
    return set->ramp != RAMP_AREA || !circular || outline_trace(shape, TRACE_TOLERANCE);
}

bool figure_trace(figure *fig) {
    bool ok = trace_for_area(&fig->outer, &fig->outer_options) &&
              (!fig->bordered || trace_for_area(&fig->inner, &fig->inner_options));
    for (size_t i = 0; ok && i < fig->shape->shadow_count; i++) {
        const double sigma = fig->shape->shadows[i].sigma * fig->scene->scale;
        ok = sigma < SHARP_SIGMA ? trace_for_area(&fig->shadows[i], &fig->mask_options)
                                 : outline_trace(&fig->shadows[i], 2 * TRACE_TOLERANCE * sigma);
    }
    for (size_t i = 0; ok && i < fig->shape->clip_count; i++)
        ok = trace_for_area(&fig->clips[i], &fig->mask_options);
    return ok;
}

void figure_release(figure *fig) {
    free(fig->outer.traced.points);
    free(fig->inner.traced.points);
    for (size_t i = 0; fig->shadows && i < fig->shape->shadow_count + fig->shape->clip_count; i++)
        free(fig->shadows[i].traced.points);
    free(fig->shadows);
    *fig = (figure){0};
}

double figure_clip(const figure *fig, vec p) {
    double coverage = 1;
    for (size_t i = 0; i < fig->shape->clip_count; i++) {
        const outline *mask = &fig->clips[i];
        const vec local = to_local(mask, p);
        coverage *= outline_coverage(mask, local, outline_distance(mask, local, &fig->mask_options),
                                     &fig->mask_options);
    }
    return coverage;
}

sample figure_sample(const figure *fig, vec p) {
    sample at = {.local = to_local(&fig->outer, p),
                 .strength = shape_opacity(fig->shape) * figure_clip(fig, p)};
    at.inner_distance = at.outer_distance = outline_distance(&fig->outer, at.local, &fig->outer_options);
    at.inner = at.outer = outline_coverage(&fig->outer, at.local, at.outer_distance, &fig->outer_options);
    if (fig->bordered) {
        at.inner_distance = outline_distance(&fig->inner, at.local, &fig->inner_options);
        at.inner = outline_coverage(&fig->inner, at.local, at.inner_distance, &fig->inner_options);
    }
    return at;
}

paint_context figure_paint_context(const figure *fig) {
    return (paint_context){fig->scene, &fig->outer_options, fig->box_corner, fig->box_size};
}

vec figure_paint_point(const figure *fig, vec p) {
    return fig->shape->geometry.rotate == 0 ? p
                                            : add(fig->pivot, unturned(subtract(p, fig->pivot), fig->turn));
}

double shadow_coverage(const figure *fig, size_t shadow, vec p) {
    const sdfref_shadow *given = &fig->shape->shadows[shadow];
    const outline *cast = &fig->shadows[shadow];
    const double blurred =
        outline_blur(cast, to_local(cast, p), given->sigma * fig->scene->scale, &fig->mask_options);
    return given->inset ? 1 - blurred : blurred;
}

rgba shadow_color(const figure *fig, size_t shadow) {
    return premultiplied(to_blend_space(fig->shape->shadows[shadow].color, &fig->outer_options));
}

rgba figure_draw(const figure *fig, size_t draw, vec p, const sample *at) {
    if (draw == fig->shape->shadow_count)
        return at->outer > 0 ? times(body_color(fig, p, at), at->strength) : (rgba){0};
    const size_t shadow = fig->shape->shadow_count - 1 - draw;
    const double strength = (1 - at->outer) * at->strength;
    if (fig->shape->shadows[shadow].inset || strength == 0)
        return (rgba){0};
    return times(shadow_color(fig, shadow), shadow_coverage(fig, shadow, p) * strength);
}

rgba figure_blend(const figure *fig, vec p, rgba pixel) {
    const sample at = figure_sample(fig, p);
    for (size_t draw = 0; draw <= fig->shape->shadow_count; draw++)
        pixel = pixel_blend(figure_draw(fig, draw, p, &at), pixel, &fig->outer_options);
    return pixel;
}
