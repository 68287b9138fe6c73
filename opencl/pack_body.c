/* The record that names a draw's paints. */
#include "opencl/pack.h"

#include <stddef.h>

/* As a difference of the depths from two opposite sides. */
static float side_split(double room, double near, double far) {
    return (float)(near + far > room ? room * (far - near) / (near + far) : far - near);
}

static uint32_t pack_sides(packer *pack, const sdfref_border *border, const contour *outer, bool straight) {
    const double *reach = outer->reach;
    sides_data sides = {.grown = has_circular_corners(outer) ? (float)outer->grow : 0,
                        .box = bare_outline(outer)};
    double widths[4];
    for (size_t side = 0; side < 4; side++) {
        const sdfref_color color = border->colors[(side + 3) % 4];
        widths[side] = border->widths[(side + 3) % 4] * pack->scene->scale;
        sides.colors[side] = straight ? pack_straight_color(pack, color) : pack_color(pack, color, 1);
    }
    sides.widths = four_floats(widths[0], widths[1], widths[2], widths[3]);
    sides.split_x = side_split(reach[0] + reach[2], widths[0], widths[2]);
    sides.split_y = side_split(reach[1] + reach[3], widths[1], widths[3]);
    pack_needs(pack, is_upright(outer) ? TIER_CARDS : TIER_BODIES);
    const paint_data paint = {.flags = PAINT_SIDES, .first = pack_records(pack, &sides, sizeof sides)};
    return pack_records(pack, &paint, offsetof(paint_data, frame));
}

/* The lower tiers take any other paint for a gradient. */
static bool is_odd_paint(uint32_t flags) { return !(flags & (PAINT_LINEAR | PAINT_RADIAL | PAINT_SIDES)); }

static uint32_t pack_border(packer *pack, const sdfref_shape *shape, const contour *outer, bool straight,
                            pixel_box bounds, body_data *body) {
    const sdfref_border *border = shape->border;
    if (!straight && border_is_one_color(border)) {
        body->border_color = pack_color(pack, border->paint.color, shape_opacity(shape));
        body->border_alpha = (float)border->paint.color.a;
        return DRAW_BORDER;
    }
    uint32_t flags = PAINT_SIDES;
    body->border = border->has_colors ? pack_sides(pack, border, outer, straight)
                                      : pack_paint(pack, shape, &border->paint, bounds, straight, &flags);
    pack_needs(pack, is_odd_paint(flags) ? TIER_PAINTS : TIER_CARDS);
    return DRAW_BORDER | PAINTED_BORDER;
}

uint32_t pack_body_paints(packer *pack, const sdfref_shape *shape, const contour *outer, bool bordered,
                          bool straight, pixel_box bounds, body_data *body) {
    const uint32_t flags = core_flags(shape) | (straight ? BODY_STRAIGHT_MIX : 0) |
                           (bordered ? pack_border(pack, shape, outer, straight, bounds, body) : 0);
    body->opacity = (float)shape_opacity(shape);
    pack_needs(pack, straight ? TIER_ANY : TIER_CARDS);
    if ((flags & DRAW_SOLID) && !(flags & PAINTED_BORDER) && !straight)
        return flags;
    uint32_t fill;
    body->fill = pack_paint(pack, shape, &shape->fill, bounds, straight, &fill);
    pack_needs(pack, is_odd_paint(fill) && !(flags & DRAW_SOLID) ? TIER_PAINTS : TIER_CARDS);
    pack->fill_folds = PAINT_FOLDS(fill);
    return flags | PAINTED_FILL | ((fill & PAINT_IMAGE) && !(flags & PAINTED_BORDER) ? CARD_IMAGE : 0);
}

uint32_t pack_body_record(packer *pack, body_data *body) {
    body->own_offset = (uint32_t)pack->data_count;
    return pack_records(pack, body, sizeof *body);
}
