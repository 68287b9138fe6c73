/* One shape becomes a card or a body, and behind that a draw for each outer shadow. */
#include "opencl/pack.h"

#include <math.h>

typedef struct {
    const sdfref_shape *shape;
    options outer_options, inner_options;
    contour outer, inner;
    double widths[4];
    bool bordered;
    pixel_box clipped, unclipped; /* where the clips leave anything, and where they leave everything */
} prepared;

static void prepare(packer *pack, prepared *p, const sdfref_shape *shape) {
    const sdfref_area frame = pack->scene->frame;
    const double scale = pack->scene->scale;
    const options set = options_for_shape(pack->scene->options, &shape->geometry);
    p->shape = shape;
    p->outer_options = p->inner_options = set;
    p->outer = contour_of(&shape->geometry, scale, set.radius_fit);
    p->clipped = (pixel_box){{0, 0, frame.width, frame.height}, 0};
    p->unclipped = (pixel_box){{0, 0, UINT16_MAX, UINT16_MAX}, 0};
    p->bordered = shape->border && set.border_combine == COMBINE_STRAIGHT_MIX;
    double outward[4];
    for (size_t side = 0; side < 4; side++) {
        p->widths[side] = shape->border ? shape->border->widths[(side + 3) % 4] * scale : 0;
        outward[side] = shape->border && shape->border->align == SDFREF_ALIGN_CENTER ? p->widths[side] / 2
                                                                                     : p->widths[side];
        p->bordered = p->bordered || p->widths[side] > 0;
    }
    if (shape->border && shape->border->align != SDFREF_ALIGN_INSIDE)
        p->outer = contour_spread(p->outer, outward);
    pack->ok = pack->ok && contour_settle(&p->outer, pack->error);
    p->inner = p->outer;
    if (!p->bordered)
        return;
    p->inner = contour_inset(p->outer, p->widths, set.inner_radius);
    pack->ok = pack->ok && contour_settle(&p->inner, pack->error);
    p->inner_options.quad_outset = QUAD_UNLIMITED;
    p->inner_options.ramp_where = WHERE_ALL;
    if (set.border_combine == COMBINE_STRAIGHT_MIX)
        p->inner_options.ramp = RAMP_SMOOTHSTEP;
}

static pixel_box fill_core(const prepared *p) {
    const pixel_box outer = box_intersect(p->unclipped, coverage_core(&p->outer, p->outer_options.ramp));
    return p->bordered ? box_intersect(outer, coverage_core(&p->inner, p->inner_options.ramp)) : outer;
}

static bool has_insets(const sdfref_shape *shape) {
    for (size_t i = 0; i < shape->shadow_count; i++)
        if (shape->shadows[i].inset)
            return true;
    return false;
}

static bool has_card_outlines(const prepared *p) {
    const options set = p->outer_options;
    const contour *outer = &p->outer;
    const double radius = outer->rx[0], spare = narrowest_side(outer) / 2 - radius;
    return is_upright(outer) && !outer->knob && !outer->invert && outer->grow == 0 && outer->feather == 0 &&
           has_equal_corners(outer) && radius == outer->ry[0] && radius <= PLAIN_RADIUS &&
           (radius - p->widths[0] >= 0.5 || (!p->bordered && set.ramp != RAMP_AREA)) && spare >= -1e-9 &&
           set.ramp <= RAMP_AREA && set.ramp_where == WHERE_ALL && set.quad_outset == QUAD_UNLIMITED &&
           set.inner_radius == INNER_CSS && set.border_combine == COMBINE_PARTITION;
}

/* One float must hold the gradient's position anywhere in the bounds. */
static bool set_card_gradient(packer *pack, const prepared *p, pixel_box bounds, draw_data *draw,
                              trim_data *trim) {
    const sdfref_paint *fill = &p->shape->fill;
    affine share;
    if (!paint_is_ramp(pack, p->shape, fill, &share))
        return false;
    const double x = share.x[0], y = share.y[0];
    const double first = share.origin[0] + x * (bounds.side[0] + 0.5) + y * (bounds.side[1] + 0.5);
    const float4 from = pack_color(pack, fill->gradient->stops[0].color, shape_opacity(p->shape));
    const float4 to = pack_color(pack, fill->gradient->stops[1].color, shape_opacity(p->shape));
    draw->color = from;
    draw->flags |= CARD_GRADIENT;
    trim->color_change = (float4){to.x - from.x, to.y - from.y, to.z - from.z, to.w - from.w};
    trim->gradient = four_floats(first, x, y, 0);
    return fabs(first) + fabs(x) * (bounds.side[2] - bounds.side[0]) +
               fabs(y) * (bounds.side[3] - bounds.side[1]) <
           256;
}

static bool set_card_mask(packer *pack, const sdfref_shape *shape, draw_data *draw) {
    texels_data mask;
    if (!paint_is_mask(pack, shape, &shape->fill, &mask))
        return false;
    draw->flags |= CARD_MASK;
    draw->color = pack_color(pack, shape->fill.image->tint, shape_opacity(shape));
    draw->detail = pack_records(pack, &mask, sizeof mask);
    return true;
}

static bool pack_card(packer *pack, const prepared *p, pixel_box bounds) {
    const sdfref_shape *shape = p->shape;
    const sdfref_border *border = p->bordered ? shape->border : NULL;
    if (!has_card_outlines(p) || has_insets(shape) ||
        (border &&
         (!border_is_even(border) || border->has_colors || border->paint.type != SDFREF_PAINT_COLOR)))
        return false;
    const uint8_t ramp = p->outer_options.ramp;
    const sdfref_point c = p->outer.centre;
    const double *reach = p->outer.reach;
    draw_data draw = {
        .edges = four_floats(c.x - reach[0] - 0.5 - bounds.side[0], c.y - reach[1] - 0.5 - bounds.side[1],
                             bounds.side[2] + 0.5 - c.x - reach[2], bounds.side[3] + 0.5 - c.y - reach[3]),
        .radius = (float)p->outer.rx[0],
        .border = (float)p->widths[0],
        .flags = (ramp == RAMP_SMOOTHSTEP ? CARD_SMOOTH : 0) | (ramp == RAMP_AREA ? CARD_AREA : 0) |
                 (p->outer.rx[0] < 0.5 ? CARD_SHARP : 0)};
    trim_data trim = {0};
    if (shape->fill.type == SDFREF_PAINT_COLOR)
        draw.color = pack_color(pack, shape->fill.color, shape_opacity(shape));
    else if (!set_card_gradient(pack, p, bounds, &draw, &trim) &&
             (border || !set_card_mask(pack, shape, &draw)))
        return false;
    if (border) {
        draw.flags |= CARD_BORDER;
        trim.border_color = pack_color(pack, border->paint.color, shape_opacity(shape));
        trim.gradient.w = (float)border->paint.color.a;
    }
    if (draw.flags & (CARD_BORDER | CARD_GRADIENT)) {
        draw.detail = pack_records(pack, &trim, sizeof trim);
        pack->out->uses |= USES_TRIM;
    }
    const bool sees_through = draw.color.w < 1 && narrowest_side(&p->outer) > 3 * TILE;
    pack->out->uses |= (ramp == RAMP_LINEAR ? 0 : USES_RAMPS) |
                       (draw.flags & (CARD_SHARP | CARD_MASK) ? USES_BODY : 0) |
                       (sees_through ? USES_SHEETS : 0);
    /* The outlines are concentric, so the inner one alone decides the core. */
    pack_draw(pack, draw, bounds, coverage_core(&p->inner, ramp), 1);
    return true;
}

/* As a difference of the depths from two opposite sides. */
static float side_split(double room, double near, double far) {
    return (float)(near + far > room ? room * (far - near) / (near + far) : far - near);
}

static uint32_t pack_sides(packer *pack, const prepared *p, bool straight) {
    const double *widths = p->widths, *reach = p->outer.reach;
    sides_data sides = {.widths = four_floats(widths[0], widths[1], widths[2], widths[3]),
                        .split_x = side_split(reach[0] + reach[2], widths[0], widths[2]),
                        .split_y = side_split(reach[1] + reach[3], widths[1], widths[3]),
                        .grown = has_circular_corners(&p->outer) ? (float)p->outer.grow : 0};
    for (size_t side = 0; side < 4; side++) {
        const sdfref_color color = p->shape->border->colors[(side + 3) % 4];
        sides.colors[side] = straight ? pack_straight_color(pack, color) : pack_color(pack, color, 1);
    }
    return pack_records(pack, &sides, sizeof sides);
}

/* Masks that leave all of `reached` alone are dropped. */
static void pack_clips(packer *pack, prepared *p, pixel_box reached, body_data *body) {
    const options set = options_for_others(pack->scene->options);
    outline_data masks[LIMIT_CLIPS];
    for (size_t i = 0; i < p->shape->clip_count; i++) {
        contour mask = contour_of(&p->shape->clips[i], pack->scene->scale, FIT_CSS);
        pack->ok = pack->ok && contour_settle(&mask, pack->error);
        const pixel_box core = coverage_core(&mask, set.ramp);
        if (core_contains(core, reached))
            continue;
        p->clipped = box_intersect(p->clipped, coverage_bounds(&mask, set.ramp));
        p->unclipped = box_intersect(p->unclipped, core);
        masks[body->clip_count++] = outline_record(pack, &mask, set, 0);
        pack->out->uses |= USES_BODY;
    }
    body->clips = body->clip_count ? pack_records(pack, masks, body->clip_count * sizeof *masks) : 0;
}

static void pack_body(packer *pack, const prepared *p, pixel_box bounds, body_data body) {
    const sdfref_shape *shape = p->shape;
    const bool straight = p->outer_options.border_combine == COMBINE_STRAIGHT_MIX;
    body.flags = straight ? BODY_STRAIGHT_MIX : 0;
    body.outer = pack_outline(pack, &p->outer, p->outer_options);
    body.fill = pack_paint(pack, shape, &shape->fill, straight);
    if (p->bordered) {
        body.flags |= BODY_BORDER | (shape->border->has_colors ? BODY_SIDE_COLORS : 0);
        body.inner = pack_outline(pack, &p->inner, p->inner_options);
        body.border = shape->border->has_colors ? pack_sides(pack, p, straight)
                                                : pack_paint(pack, shape, &shape->border->paint, straight);
    }
    shadow_data insets[LIMIT_SHADOWS];
    for (const sdfref_shadow *shadow = shape->shadows;
         shadow && shadow < shape->shadows + shape->shadow_count; shadow++)
        if (shadow->inset) {
            const contour cast = shadow_contour(pack, shape, &p->inner, shadow);
            insets[body.inset_count++] = shadow_record(pack, &cast, shadow);
        }
    body.insets = body.inset_count ? pack_records(pack, insets, body.inset_count * sizeof *insets) : 0;
    pack->out->uses |= body.flags & (BODY_STRAIGHT_MIX | BODY_SIDE_COLORS) ? USES_ALL : USES_BODY;
    const draw_data draw = {.color = pack_color(pack, shape->fill.color, shape_opacity(shape)),
                            .flags = DRAW_BODY | (shape->fill.type == SDFREF_PAINT_COLOR ? BODY_SOLID : 0),
                            .detail = pack_records(pack, &body, sizeof body)};
    pack_draw(pack, draw, bounds, body.inset_count ? (pixel_box){{0}, 0} : fill_core(p),
              8.0 * (1 + body.clip_count + 2 * body.inset_count));
}

static void pack_outer_shadows(packer *pack, const prepared *p, pixel_box outline_bounds, body_data body) {
    const sdfref_shape *shape = p->shape;
    const int32_t *side = outline_bounds.side;
    bool has_body = false;
    uint32_t body_offset = 0;
    for (size_t i = 0; i < shape->shadow_count; i++) {
        const sdfref_shadow *shadow = &shape->shadows[i];
        if (shadow->inset || shadow->color.a == 0)
            continue;
        const contour cast = shadow_contour(pack, shape, &p->outer, shadow);
        const pixel_box bounds = box_intersect(shadow_bounds(pack, &cast, shadow), p->clipped);
        if (box_is_empty(bounds))
            continue;
        if (!has_body) {
            body.outer = pack_outline(pack, &p->outer, p->outer_options);
            body_offset = pack_records(pack, &body, sizeof body);
            has_body = true;
        }
        shadow_data record = shadow_record(pack, &cast, shadow);
        record.body = body_offset;
        const draw_data draw = {.edges = four_floats(side[0], side[1], side[2], side[3]),
                                .color = pack_color(pack, shadow->color, shape_opacity(shape)),
                                .flags = DRAW_SHADOW | (body.clip_count ? SHADOW_CLIPPED : 0),
                                .detail = pack_records(pack, &record, sizeof record)};
        pack_draw(pack, draw, bounds, coverage_core(&p->outer, p->outer_options.ramp),
                  8.0 * body.clip_count + (record.separable ? 8 : 64));
    }
}

void pack_shape(packer *pack, const sdfref_shape *shape) {
    prepared p;
    prepare(pack, &p, shape);
    const pixel_box outline_bounds = coverage_bounds(&p.outer, p.outer_options.ramp);
    body_data body = {.opacity = (float)shape_opacity(shape)};
    pack_clips(pack, &p, shape->shadow_count ? p.clipped : box_intersect(p.clipped, outline_bounds), &body);
    const pixel_box bounds = box_intersect(p.clipped, outline_bounds);
    if (!box_is_empty(bounds) && (body.clip_count || !pack_card(pack, &p, bounds)))
        pack_body(pack, &p, bounds, body);
    pack_outer_shadows(pack, &p, outline_bounds, body);
}
