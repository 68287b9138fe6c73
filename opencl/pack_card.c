/* Bodies that are cards (kernels/card.cl). */
#include "opencl/pack.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_SHORT_CARD = 1024, /* one float places a shadow from its edges to 0.1 LSB */
    LARGEST_POSITION = 256     /* and a gradient's position, anywhere in the bounds */
};

typedef struct {
    double edges[4]; /* if it is upright */
    double narrowest, radius, border;
    double power; /* of all its corners, or if it is formed the least */
    bool shaped;  /* as given: a square corner keeps its power, but grows round */
    double ramp_width;
    double margin; /* how far a turned shadow reaches beyond the ramp */
    ramp_curve curve;
    const contour
        *formed; /* if it is turned or feathered, or its radii differ; `radius` is then the largest */
    pixel_box bounds;
    const contour *outer; /* as it was given; only a border of four colours needs it */
    const contour *clip;  /* or NULL */
    double clip_radius;
    const outline_data *inner; /* if the border is uneven; `border` is then its widest side */
} card_outline;

static double smallest_radius(const contour *shape) {
    return lesser(lesser(shape->rx[0], shape->rx[1]), lesser(shape->rx[2], shape->rx[3]));
}

static bool is_usual_ramp(const edge_ramp *ramp) {
    return ramp->curve != CURVE_HARD && ramp->start == -0.5 && ramp->end == 0.5;
}

static bool suits_cards(const formula_set *formulas, bool bordered) {
    const formula *f = &formulas->outer;
    return is_usual_ramp(&f->ramp) && same_ramp(&f->ramp, &f->corner_ramp) && f->ramp_where == WHERE_ALL &&
           isinf(f->quad_outset) && f->border_combine == COMBINE_PARTITION &&
           f->empty_border == EMPTY_BORDER_SKIPPED &&
           (!bordered || (same_ramp(&f->ramp, &formulas->inner.ramp) && f->inner_radius == INNER_PER_AXIS));
}

bool rects_are_cards(const formula_set *formulas) {
    return suits_cards(formulas, true) && formulas->outer.radius_fit != FIT_NONE;
}

/* See put_card_fill. */
static float4 stop_color(const packer *pack, const sdfref_shape *shape, size_t stop) {
    const sdfref_color c = shape->fill.gradient->stops[stop].color;
    return pack->linear_light ? four_floats(c.r, c.g, c.b, c.a * shape_opacity(shape))
                              : pack_color(pack, c, shape_opacity(shape));
}

static bool set_gradient(const packer *pack, const sdfref_shape *shape, pixel_box bounds, float4 *color,
                         trim_data *trim) {
    const sdfref_paint *fill = &shape->fill;
    affine share;
    if (!paint_is_ramp(pack, shape, fill, &share))
        return false;
    const double x = share.x[0], y = share.y[0];
    const double first = share.origin[0] + x * (bounds.side[0] + 0.5) + y * (bounds.side[1] + 0.5);
    const float4 from = *color = stop_color(pack, shape, 0), to = stop_color(pack, shape, 1);
    trim->color_change = (float4){to.x - from.x, to.y - from.y, to.z - from.z, to.w - from.w};
    trim->start = (float)first;
    trim->along_x = (float)x;
    trim->along_y = (float)y;
    return fabs(first) + fabs(x) * (bounds.side[2] - bounds.side[0]) +
               fabs(y) * (bounds.side[3] - bounds.side[1]) <
           LARGEST_POSITION;
}

static bool is_turned(const card_outline *card) { return card->formed && !is_upright(card->formed); }

static bool has_long_turn(const card_outline *card) {
    return is_turned(card) && HAS_LONG_TURN(box_record(card->bounds));
}

static void pack_clip(packer *pack, const card_outline *card, draw_data *draw) {
    contour centres = *card->clip;
    centres.grow = -card->clip_radius;
    const int32_t *side = card->bounds.side, *end = is_upright(&centres) ? side + 2 : side;
    const float4 near = turned_edges(&centres, card->bounds),
                 far = turned_edges(&centres, (pixel_box){{end[0], end[1]}});
    const clip_data clip = {four_floats(side[0] + 0.5, side[1] + 0.5, end[0] + 0.5, end[1] + 0.5),
                            {near.x, near.y, far.z, far.w},
                            (float)card->clip_radius,
                            (float)centres.turn.cos,
                            (float)centres.turn.sin};
    pack_records(pack, &clip, sizeof clip);
    const bool turned = is_turned(card) || !is_upright(card->clip);
    pack_needs(pack, turned ? TIER_LAYERS : TIER_CARDS);
    draw->flags |= CARD_CLIPPED | (turned ? DRAW_DRESSED : 0);
}

/* Packs the record at the draw's `detail`, and adds the flags of its paints. */
static void pack_trim(packer *pack, const sdfref_shape *shape, const card_outline *card, draw_data *draw) {
    const bool bordered = shape->border && card->border > 0, solid = shape->fill.type == SDFREF_PAINT_COLOR;
    trim_data trim = {0};
    texels_data mask;
    if (!bordered && paint_is_mask(pack, shape, &shape->fill, &mask)) {
        draw->flags |= CARD_MASK;
        draw->color = pack_color(pack, shape->fill.image->tint, shape_opacity(shape));
        draw->detail = pack_records(pack, &mask, sizeof mask);
        pack_needs(pack, TIER_PAINTS);
    } else if ((bordered && !border_is_one_color(shape->border)) ||
               (!solid && !set_gradient(pack, shape, card->bounds, &draw->color, &trim))) {
        body_data body = {0};
        draw->flags |= pack_body_paints(pack, shape, card->outer, bordered, false, card->bounds, &body);
        draw->detail = pack_body_record(pack, &body);
    } else {
        draw->flags |= core_flags(shape) | (solid ? 0 : CARD_GRADIENT) | (bordered ? DRAW_BORDER : 0);
        if (bordered) {
            trim.border_color = pack_color(pack, shape->border->paint.color, shape_opacity(shape));
            trim.border_alpha = (float)shape->border->paint.color.a;
        }
        draw->detail = pack_records(pack, &trim, sizeof trim);
    }
}

static bool is_turned_or_feathered(const contour *shape) { return !is_upright(shape) || shape->feather > 0; }

static bool has_long_corner(const card_outline *card) {
    return card->radius > card->narrowest / 2 + NO_WIDTH;
}

/* See block_radius. A block's lanes lie up to this far past the middle of a side. */
static bool needs_lanes(const card_outline *card) {
    const bool by_quadrant = card->curve != CURVE_AREA && !card->shaped && !has_long_corner(card);
    return card->formed && (is_turned_or_feathered(card->formed) ||
                            (by_quadrant && card->radius + BLOCK / 2.0 > card->narrowest / 2));
}

static void pack_form(packer *pack, const card_outline *card, draw_data *draw) {
    const form_data form =
        form_record(card->formed, card->margin + card->ramp_width / 2, card->border + card->ramp_width / 2);
    pack_records(pack, &form, sizeof form);
    draw->flags |= has_equal_corners(card->formed) ? 0 : CARD_CORNERS;
    draw->flags |= has_long_corner(card) ? DRAW_DRESSED : 0;
    if (!needs_lanes(card))
        return;
    if (is_turned_or_feathered(card->formed))
        pack_needs(pack, card->shaped ? TIER_BODIES : TIER_LAYERS);
    draw->flags |= CARD_FORMED;
    draw->gain = (float)(1 / card->ramp_width);
    if (is_upright(card->formed))
        return;
    draw->flags |= DRAW_TURNED | (card->curve == CURVE_AREA ? DRAW_DRESSED : 0);
    if (!HAS_LONG_TURN(draw->bounds)) {
        draw->edges = turned_edges(card->formed, card->bounds);
        return;
    }
    const long_turn_data turn = long_turn_record(card->formed, card->bounds, &draw->edges);
    pack_records(pack, &turn, sizeof turn);
    draw->flags |= DRAW_DRESSED;
}

static uint32_t curve_flags(ramp_curve curve) {
    switch (curve) {
    case CURVE_LINEAR:
    case CURVE_HARD: break;
    case CURVE_SMOOTHSTEP: return CARD_SMOOTH;
    case CURVE_AREA: return CARD_AREA;
    }
    return 0;
}

static double steepness(const card_outline *card) {
    return (card->curve == CURVE_SMOOTHSTEP ? SMOOTHSTEP_SLOPE : 1) / card->ramp_width;
}

/* Its shapes_data would lie where a long turn's record does. */
static bool has_card_shapes(const packer *pack, const card_outline *card) {
    const bool inner_radii_differ = card->power < ROUND_POWER && card->border > 0 &&
                                    pack->of_plain_rects.outer.bevel_offset != BEVEL_BY_RADII;
    if (inner_radii_differ || has_long_turn(card))
        return false;
    return card->curve == CURVE_AREA || fan_serves(pack, card->radius, steepness(card));
}

/* An upright card's area is measured from its nearest edges only, so no pixel may reach two opposite ones. */
static bool has_card_sizes(const packer *pack, const card_outline *card) {
    const double inner_side = card->narrowest - 2 * card->border;
    if (card->shaped && !has_card_shapes(pack, card))
        return false;
    if (card->curve != CURVE_AREA)
        return inner_side > NO_WIDTH && card->radius <= PLAIN_RADIUS;
    return needs_lanes(card)
               ? inner_side > NO_WIDTH && !card->shaped && card->radius <= widest_turned_area(pack)
               : inner_side >= 1 && card->radius <= EXACT_RADIUS;
}

/* A turned card has its own core in its form, so its box need only hold that of the clip. But a tier that
 * knows no turns would skip all of that box if the card is hollow, and then not hand it on. */
static pixel_box clipped_core(const card_outline *card, pixel_box upright_core, const sdfref_shape *filled) {
    const pixel_box unclipped = contour_core(card->clip, 0.5);
    if (!is_turned(card))
        return box_intersect(upright_core, unclipped);
    return core_flags(filled) & DRAW_HOLLOW
               ? box_intersect(contour_core(card->formed, card->border + 0.5), unclipped)
               : unclipped;
}

/* A clip narrows the core of a fill, but not that of a shadow, which is where there is none of it. A shadow
 * has NULL for `filled`. */
static inline draw_data *begin_card(packer *pack, const card_outline *card, const sdfref_shape *filled) {
    const double inner_radius = card->radius - card->border;
    pixel_box core = centres_within(card->edges, -card->border - card->ramp_width / 2);
    core.notch =
        pixel_above(card->power < ROUND_POWER ? round_radius(inner_radius, card->power) : inner_radius);
    if (card->clip && filled)
        core = clipped_core(card, core, filled);
    const double sharpest = card->formed ? smallest_radius(card->formed) - card->border : inner_radius;
    draw_data *draw =
        pack_draw(pack, card->bounds, core,
                  curve_flags(card->curve) | (sharpest < 0.5 || card->power < ROUND_POWER ? CARD_SHARP : 0));
    draw->edges = edges_from(card->edges, card->bounds);
    draw->radius = (float)card->radius;
    draw->border = (float)card->border;
    return draw;
}

/* squircle_distance is within 0.07 LSB from a radius of this many ramps. */
static bool needs_no_fan(const packer *pack, const card_outline *card, double power, double radius) {
    const double least = (pack->linear_light ? 3 : 2) * card->ramp_width, inner = radius - card->border;
    return power == SQUIRCLE_POWER && card->curve != CURVE_AREA && radius >= least &&
           (inner >= least || inner <= 0);
}

/* The record must come first, since the tables may be packed only now. */
static void pack_shapes(packer *pack, const card_outline *card, draw_data *draw) {
    shapes_data shapes = {0};
    const uint32_t at = pack_records(pack, &shapes, sizeof shapes);
    arc_table table = {0};
    for (size_t i = 0; i < 4; i++) {
        const double power = card->formed ? card->formed->power[i] : card->power;
        const double radius = card->formed ? card->formed->rx[i] : card->radius;
        if ((card->formed && radius == 0) || needs_no_fan(pack, card, power, radius))
            continue;
        if (power != table.kind.power)
            table = card->curve == CURVE_AREA ? pack_notch(pack, power, card->radius)
                                              : pack_fan(pack, power, card->radius, steepness(card));
        shapes.corners[i].offset = (int32_t)table.first - (int32_t)at;
        shapes.corners[i].count = table.count;
    }
    if (pack->ok)
        memcpy(pack->data + at, &shapes, sizeof shapes);
    draw->flags |= CARD_SHAPED;
    pack->needs_all_dress = true;
}

/* Packs what follows the record at the draw's `detail`. */
static void finish_card(packer *pack, const card_outline *card, draw_data *draw) {
    if (card->formed)
        pack_form(pack, card, draw);
    if (card->clip)
        pack_clip(pack, card, draw);
    if (card->inner) {
        pack_records(pack, card->inner, sizeof *card->inner);
        draw->flags |= CARD_WIDTHS;
    }
    if (card->shaped)
        pack_shapes(pack, card, draw);
    pack_finish_draw(pack, draw, card->narrowest);
}

static inline bool add_card(packer *pack, const sdfref_shape *shape, const card_outline *card) {
    if (!has_card_sizes(pack, card))
        return false;
    draw_data *draw = begin_card(pack, card, shape);
    draw->color = pack_color(pack, shape->fill.color, shape_opacity(shape));
    if (shape->fill.type == SDFREF_PAINT_COLOR && card->border == 0 && !card->formed && !card->clip &&
        !card->shaped)
        draw->flags |=
            DRAW_SOLID | (draw->color.w == 1 ? DRAW_OPAQUE : 0) | (draw->color.w == 0 ? DRAW_HOLLOW : 0);
    else
        pack_trim(pack, shape, card, draw);
    finish_card(pack, card, draw);
    return true;
}

static bool has_one_radius(const sdfref_rect *rect) {
    bool same = true;
    for (size_t i = 0; i < 4; i++)
        same &= rect->radii[i].x == rect->radii[0].x && rect->radii[i].y == rect->radii[0].x;
    return same;
}

static bool has_one_shape(const sdfref_geometry *geometry) {
    const double *shapes = geometry->corner_shape;
    return !shapes || (shapes[0] < SQUARE_CORNER_SHAPE && shapes[1] == shapes[0] && shapes[2] == shapes[0] &&
                       shapes[3] == shapes[0]);
}

/* Most clipped shapes, such as a pane's glyphs, lie clear of their clips' edges. Fitting can only shrink the
 * radii. */
static bool is_well_inside(const packer *pack, pixel_box pixels, const sdfref_geometry *clip) {
    if (!is_plain_rect(clip) || clip->rotate != 0)
        return false;
    const sdfref_rect *r = &clip->rect;
    const double scale = pack->scene->scale;
    const double edges[] = {r->x * scale, r->y * scale, (r->x + r->width) * scale,
                            (r->y + r->height) * scale};
    double radius = 0;
    for (size_t i = 0; i < 4; i++)
        radius = greater(radius, greater(r->radii[i].x, r->radii[i].y));
    pixel_box core = centres_within(edges, -ramp_depth_of(&pack->of_plain_rects.mask));
    core.notch = pixel_above(radius * scale);
    return core_contains(core, pixels);
}

bool pack_plain_card(packer *pack, const sdfref_shape *shape) {
    const sdfref_geometry *g = &shape->geometry;
    const sdfref_border *border = shape->border;
    if (!pack->rects_are_cards || !is_plain_rect(g) || g->rotate != 0 || shape->shadow_count ||
        !has_one_radius(&g->rect) || !has_one_shape(g) ||
        (border && (border->has_colors || border->align != SDFREF_ALIGN_INSIDE || !border_is_even(border))))
        return false;
    const sdfref_rect *r = &g->rect;
    const double scale = pack->scene->scale, narrowest = lesser(r->width, r->height) * scale;
    card_outline card = {
        .edges = {r->x * scale, r->y * scale, (r->x + r->width) * scale, (r->y + r->height) * scale},
        .narrowest = narrowest,
        .radius = lesser(r->radii[0].x * scale, narrowest / 2),
        .border = border ? border->widths[0] * scale : 0,
        .power = g->corner_shape && r->radii[0].x > 0 ? exp2(g->corner_shape[0]) : ROUND_POWER,
        .ramp_width = 1,
        .curve = pack->of_plain_rects.outer.ramp.curve};
    card.shaped = card.power != ROUND_POWER;
    card.bounds = box_intersect(centres_within(card.edges, 0.5 * SHORT_OF_THE_END), frame_box(pack));
    for (size_t i = 0; i < shape->clip_count; i++)
        if (!is_well_inside(pack, card.bounds, &shape->clips[i]))
            return false;
    pack->tier = TIER_CARDS;
    return box_is_empty(card.bounds) || add_card(pack, shape, &card);
}

/* Takes `grow` into the sides and radii. That keeps a border's two outlines concentric only if no inner
 * corner is square, or shrinks to be. */
static bool fold_growth(contour *shape, double border) {
    const double grow = shape->grow;
    if (grow != 0 && (has_shaped_corners(shape) || smallest_radius(shape) - border < greater(-grow, 0) ||
                      narrowest_side(shape) <= 2 * border))
        return false;
    for (size_t i = 0; i < 4; i++) {
        shape->reach[i] += grow;
        shape->rx[i] += grow;
        shape->ry[i] += grow;
    }
    shape->grow = 0;
    return true;
}

static bool has_even_corners(const contour *shape) {
    return !shape->knob && !shape->invert && !shape->empty && has_equal_axes(shape);
}

/* A card has the true distance. A formula by quadrants agrees with that only if each corner stays in its own,
 * and one that is flatter than a circle reaches half a ramp past its radius. Within a border, a corner that
 * passes the middle of a side may no longer fit. */
static bool has_card_corners(const formula *f, const contour *shape, double border) {
    const double room = narrowest_side(shape) / 2 + NO_WIDTH - largest_radius(shape);
    const bool flat = least_power(shape) < ROUND_POWER && !has_equal_corners(shape);
    if (f->distance == DISTANCE_QUADRANT)
        return room >= (flat ? greater(shape->feather, 1) / 2 : 0);
    return room >= 0 ||
           (border == 0 && shape->grow == 0 && !is_turned_or_feathered(shape) && !is_irregular(shape));
}

static bool clip_radius_fits(const contour *clip, double radius) {
    return radius <= lesser(EXACT_RADIUS, narrowest_side(clip) / 2 + NO_WIDTH);
}

/* Whether the pixels see the same of the clip if all its corners are round, with this radius. */
static bool clip_radius_serves(const contour *clip, pixel_box pixels, double radius) {
    double edges[4];
    upright_edges(clip, edges);
    bool same = clip_radius_fits(clip, radius);
    for (size_t i = 0; i < 4; i++) {
        const size_t x = upright_side(i), y = level_side(i);
        /* Blocks reach past the pixels. */
        const double size = greater(radius, clip->rx[i]) + BLOCK;
        const double across = x ? edges[x] - pixels.side[x] : pixels.side[x] - edges[x];
        const double down = y == 3 ? edges[y] - pixels.side[y] : pixels.side[y] - edges[y];
        same = same && ((clip->rx[i] == radius && !is_shaped(clip, i)) || greater(across, down) >= size);
    }
    return same;
}

/* A card's clip has one radius, but a card is seldom near more than one kind of corner. */
static bool set_clip(const formula_set *formulas, const contour *clip, card_outline *card) {
    const edge_ramp *ramp = &formulas->outer.ramp;
    card->clip = clip;
    if (ramp->curve == CURVE_AREA || !same_ramp(ramp, &formulas->mask.ramp) ||
        !same_ramp(ramp, &formulas->mask.corner_ramp) || !has_even_corners(clip) || clip->grow != 0 ||
        clip->feather != 0)
        return false;
    card->clip_radius = clip->rx[0];
    if (!is_upright(clip))
        return has_equal_corners(clip) && has_circular_corners(clip) &&
               clip_radius_fits(clip, card->clip_radius);
    for (size_t i = 0; i < 4; i++)
        if (clip_radius_serves(clip, card->bounds, card->clip_radius = clip->rx[i]))
            return true;
    return false;
}

static bool is_short(const contour *shape) {
    const double *reach = shape->reach;
    return greater(reach[0] + reach[2], reach[1] + reach[3]) + shape->feather <= LONGEST_SHORT_CARD;
}

/* `card` has its bounds and border, and `outer` is a copy that it may keep. */
static bool set_outline(const formula_set *formulas, contour *outer, const contour *clip,
                        card_outline *card) {
    const bool feathered = outer->feather > 0;
    card->power = least_power(outer);
    card->shaped = has_shaped_corners(outer);
    if (!has_even_corners(outer) || !has_card_corners(&formulas->outer, outer, card->border) ||
        !fold_growth(outer, card->border) || (feathered && outer->feather < 1))
        return false;
    card->narrowest = narrowest_side(outer);
    card->radius = largest_radius(outer);
    card->ramp_width = feathered ? outer->feather : 1;
    card->curve = feathered ? CURVE_SMOOTHSTEP : formulas->outer.ramp.curve;
    card->formed = is_upright(outer) && has_equal_corners(outer) && !feathered ? NULL : outer;
    if (is_upright(outer))
        upright_edges(outer, card->edges);
    if (clip && !(is_upright(outer) && is_upright(clip)) && HAS_LONG_TURN(box_record(card->bounds)))
        return false;
    return !clip || (!feathered && set_clip(formulas, clip, card));
}

bool pack_card_shadow(packer *pack, const formula_set *formulas, const contour *outer, const contour *clip,
                      pixel_box bounds) {
    contour folded = *outer;
    card_outline card = {.bounds = bounds};
    if (!suits_cards(formulas, false) || !is_upright(outer) || outer->feather > 0 ||
        !set_outline(formulas, &folded, clip, &card) || !has_card_sizes(pack, &card))
        return false;
    draw_data *draw = begin_card(pack, &card, NULL);
    draw->flags |= DRAW_SHADOW | DRAW_HOLLOW;
    draw->detail = pack->tables.last;
    finish_card(pack, &card, draw);
    return true;
}

bool pack_turned_shadow(packer *pack, const formula_set *formulas, const contour *outer,
                        const cast_shadow *shadow, double margin, pixel_box bounds) {
    contour folded = *outer;
    card_outline card = {.bounds = bounds, .margin = margin};
    if (!suits_cards(formulas, false) || is_upright(outer) || outer->feather > 0 || !is_short(outer) ||
        !shadow_is_even(shadow) || !set_outline(formulas, &folded, NULL, &card) ||
        !has_card_sizes(pack, &card))
        return false;
    draw_data *draw = begin_card(pack, &card, NULL);
    draw->flags |= DRAW_SHADOW | DRAW_HOLLOW;
    draw->detail = pack_even_shadow(pack, shadow, &folded);
    pack_needs(pack, TIER_BODIES);
    finish_card(pack, &card, draw);
    return true;
}

bool pack_card(packer *pack, const sdfref_shape *shape, const formula_set *formulas, const contour *outer,
               const contour *inner, const contour *clip, pixel_box bounds) {
    contour folded = *outer;
    card_outline card = {.bounds = bounds, .outer = outer};
    for (size_t side = 0; shape->border && side < 4; side++)
        card.border = greater(card.border, shape->border->widths[side] * pack->scene->scale);
    if (!suits_cards(formulas, inner != NULL) || !set_outline(formulas, &folded, clip, &card))
        return false;
    pack->tier = TIER_CARDS;
    outline_data uneven;
    if (inner && !border_is_even(shape->border)) {
        /* Its record would lie where a long turn's does, or shapes_data. */
        if (card.shaped || has_long_turn(&card))
            return false;
        uneven = outline_record(pack, inner, &formulas->inner, 0);
        card.inner = &uneven;
    }
    /* Any other outline has offsets, which only a body can follow. */
    return (!card.inner || (uneven.flags & OUTLINE_PLAIN)) && add_card(pack, shape, &card);
}
