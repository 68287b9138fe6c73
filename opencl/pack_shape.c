/* One shape becomes a draw for each outer shadow, and in front of those a card or a body. */
#include "opencl/pack.h"

#include <math.h>

_Static_assert(LIMIT_CLIPS <= UINT8_MAX && LIMIT_SHADOWS <= UINT8_MAX, "a body counts these in bytes");

typedef struct {
    const sdfref_shape *shape;
    const formula_set *formulas;
    contour outer, inner;
    double widths[4];
    bool bordered;
    pixel_box reached;            /* by the outer outline */
    pixel_box clipped, unclipped; /* where the clips leave anything, and where they leave everything */
    uint32_t clip_count;
    contour last_clip;
    /* The run of outlines is packed when the first draw needs it. */
    bool has_outlines;
    uint32_t outlines;
    int32_t outline_tier;
} prepared;

static double share_outside(const sdfref_border *border) {
    switch (border->align) {
    case SDFREF_ALIGN_INSIDE: break;
    case SDFREF_ALIGN_CENTER: return 0.5;
    case SDFREF_ALIGN_OUTSIDE: return 1;
    }
    return 0;
}

static void prepare(packer *pack, prepared *p, const sdfref_shape *shape) {
    const sdfref_border *border = shape->border;
    const double scale = pack->scene->scale;
    p->shape = shape;
    p->formulas = is_plain_rect(&shape->geometry) ? &pack->of_plain_rects : &pack->of_others;
    const formula *f = &p->formulas->outer;
    p->outer = contour_of(&shape->geometry, scale, f->radius_fit);
    p->clipped = frame_box(pack);
    p->unclipped = (pixel_box){{0, 0, FARTHEST_PIXEL, FARTHEST_PIXEL}, 0};
    p->clip_count = 0;
    p->has_outlines = false;
    p->bordered = border && f->empty_border == EMPTY_BORDER_DRAWN;
    double outward[4];
    for (size_t side = 0; side < 4; side++) {
        p->widths[side] = border ? border->widths[(side + 3) % 4] * scale : 0;
        outward[side] = border ? p->widths[side] * share_outside(border) : 0;
        p->bordered = p->bordered || p->widths[side] > 0;
    }
    if (border && border->align != SDFREF_ALIGN_INSIDE)
        p->outer = contour_outset(p->outer, outward, f);
    pack->ok = pack->ok && contour_settle(&p->outer, pack->error);
    p->reached = coverage_bounds(&p->outer, f);
    if (!p->bordered)
        return;
    p->inner = contour_inset(p->outer, p->widths, f);
    pack->ok = pack->ok && contour_settle(&p->inner, pack->error);
}

static bool has_shadows(const sdfref_shape *shape, bool inset) {
    for (size_t i = 0; i < shape->shadow_count; i++)
        if (shape->shadows[i].inset == inset)
            return true;
    return false;
}

/* Masks that leave the whole shape alone are dropped. `masks` gets the records of the rest. */
static void find_clips(packer *pack, prepared *p, outline_data *masks) {
    const formula *f = &p->formulas->mask;
    const pixel_box reached =
        has_shadows(p->shape, false) ? p->clipped : box_intersect(p->clipped, p->reached);
    pack->tier = TIER_CARDS;
    for (size_t i = 0; i < p->shape->clip_count; i++) {
        contour mask = contour_of(&p->shape->clips[i], pack->scene->scale, f->radius_fit);
        pack->ok = pack->ok && contour_settle(&mask, pack->error);
        const pixel_box core = mask.invert ? inverted_core(&mask, f, reached) : coverage_core(&mask, f);
        if (core_contains(core, reached))
            continue;
        p->clipped = box_intersect(p->clipped, coverage_bounds(&mask, f));
        p->unclipped = box_intersect(p->unclipped, core);
        p->last_clip = mask;
        masks[p->clip_count++] = outline_record(pack, &mask, f, 0);
    }
    p->outline_tier = pack->tier;
}

/* Starts a draw's records. `outlines` holds the masks, and has room for two more. */
static body_data begin_body(packer *pack, prepared *p, outline_data *outlines) {
    pack->tier = p->outline_tier;
    if (!p->has_outlines) {
        size_t count = p->clip_count;
        outlines[count++] = outline_record(pack, &p->outer, &p->formulas->outer, 0);
        if (p->bordered)
            outlines[count++] = outline_record(pack, &p->inner, &p->formulas->inner, 0);
        p->outlines = pack_records(pack, outlines, count * sizeof *outlines);
        p->outline_tier = pack->tier;
        p->has_outlines = true;
    }
    return (body_data){.outlines = p->outlines,
                       .clip_count = (uint8_t)p->clip_count,
                       .opacity = (float)shape_opacity(p->shape)};
}

/* `outline` holds the pixels that the outer outline may cover. */
static draw_data *finish_body(packer *pack, const prepared *p, body_data *body, pixel_box bounds,
                              pixel_box core, pixel_box outline, uint32_t flags) {
    const int32_t *side = outline.side;
    draw_data *draw = pack_draw(pack, bounds, core, DRAW_BODY | flags);
    draw->edges = edges_from((const double[]){side[0], side[1], side[2], side[3]}, bounds);
    draw->detail = pack_body_record(pack, body);
    draw->radius = 0;
    draw->work = (float)((pack->tier == TIER_ANY ? GENERAL_WORK : PLAIN_WORK) *
                         (1 + body->clip_count + body->shadow_count));
    pack_finish_draw(pack, draw, narrowest_side(&p->outer));
    return draw;
}

/* For a draw with DRAW_TURNED, which reaches this far beyond the outer outline, and has its core this deep
 * within. */
static void pack_turn(packer *pack, const prepared *p, draw_data *draw, pixel_box bounds, double reach,
                      double depth) {
    const form_data form =
        form_record(&p->outer, reach, lesser(depth, LIMIT_COORDINATE * (double)LIMIT_SCALE));
    draw->edges = turned_edges(&p->outer, bounds);
    pack_records(pack, &form, sizeof form);
}

static const contour *only_clip(const prepared *p) { return p->clip_count ? &p->last_clip : NULL; }

/* A shadow with no table is a body that has nothing but that shadow. */
static void pack_outer_shadow(packer *pack, prepared *p, outline_data *outlines, const sdfref_shadow *given) {
    const cast_shadow shadow = shadow_cast(pack, p->shape, p->formulas, &p->outer, given);
    const pixel_box bounds = box_intersect(shadow_bounds(pack, &shadow), p->clipped);
    if (box_is_empty(bounds))
        return;
    pack->tier = TIER_CARDS;
    const bool cut = p->formulas->outer.shadow_cutout != CUTOUT_NONE;
    /* A card's edges are measured from the bounds, and one float holds only so much of that. */
    const double margin =
        shadow.sigma * pack->tail_sigmas +
        (fabs(given->spread) + hypot(given->offset.x, given->offset.y)) * pack->scene->scale;
    const float4 color = pack_color(pack, given->color, shape_opacity(p->shape));
    if (cut && !p->clip_count && margin <= PLAIN_RADIUS &&
        pack_turned_shadow(pack, p->formulas, &p->outer, &shadow, margin, bounds)) {
        pack->draws[pack->draw_count - 1].color = color;
        return;
    }
    const shadow_data record = shadow_record(pack, &shadow, bounds);
    const bool tabled = record.method == BLUR_TABLED;
    if (!tabled || !cut || p->clip_count > 1 || margin > PLAIN_RADIUS ||
        !pack_card_shadow(pack, p->formulas, &p->outer, only_clip(p), bounds)) {
        const int32_t tier = greater_int(pack->tier, tabled ? TIER_LAYERS : TIER_BODIES);
        const pixel_box none = {{-FARTHEST_PIXEL, -FARTHEST_PIXEL, -FARTHEST_PIXEL, -FARTHEST_PIXEL}, 0};
        body_data body = begin_body(pack, p, outlines);
        body.shadows = tabled ? record.table : pack_records(pack, &record, sizeof record);
        body.shadow_count = body.outer_shadows = 1;
        pack_needs(pack, tier);
        const formula *f = &p->formulas->outer;
        const bool turned = cut && !is_upright(&p->outer) && coverage_reach(&p->outer, f) <= 1;
        draw_data *draw = finish_body(
            pack, p, &body, bounds, cut ? coverage_core(&p->outer, f) : none, cut ? p->reached : none,
            DRAW_HOLLOW | (tabled ? DRAW_SHADOW : BODY_SHADOWS) | (turned ? DRAW_TURNED : 0));
        if (turned)
            pack_turn(pack, p, draw, bounds, margin + coverage_reach(&shadow.cast, shadow.formula),
                      coverage_depth(&p->outer, f));
    }
    pack->draws[pack->draw_count - 1].color = tabled ? color : (float4){0};
}

static pixel_box box_hull(pixel_box a, pixel_box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (pixel_box){{lesser_int(a.side[0], b.side[0]), lesser_int(a.side[1], b.side[1]),
                        greater_int(a.side[2], b.side[2]), greater_int(a.side[3], b.side[3])},
                       0};
}

/* A body's own shadows: its insets, and the outer ones too if they are to meet it with no seam. Outer ones
 * widen the bounds, and insets narrow the core. */
static void pack_body_shadows(packer *pack, const prepared *p, bool seamless, body_data *body,
                              pixel_box *bounds, pixel_box *core) {
    shadow_data records[LIMIT_SHADOWS];
    for (int32_t inset = !seamless; inset <= 1; inset++)
        for (size_t i = 0; i < p->shape->shadow_count; i++) {
            const sdfref_shadow *given = &p->shape->shadows[i];
            if (given->inset != inset)
                continue;
            const cast_shadow shadow =
                shadow_cast(pack, p->shape, p->formulas, inset && p->bordered ? &p->inner : &p->outer, given);
            const pixel_box area = box_intersect(shadow_bounds(pack, &shadow), p->clipped);
            records[body->shadow_count++] = shadow_record(pack, &shadow, area);
            body->outer_shadows = (uint8_t)(body->outer_shadows + !inset);
            pack_needs(pack, TIER_BODIES);
            if (inset)
                *core = box_intersect(*core, shadow_core(pack, &shadow));
            else
                *bounds = box_hull(*bounds, area);
        }
    body->shadows =
        body->shadow_count ? pack_records(pack, records, body->shadow_count * sizeof *records) : 0;
}

/* How far inside the outer outline the fill is alone, or infinity if that is not so simple. */
static double fill_depth(const prepared *p, const body_data *body) {
    const double widest = greater(greater(p->widths[0], p->widths[1]), greater(p->widths[2], p->widths[3]));
    if (body->clip_count || body->shadow_count || p->outer.knob || (p->bordered && p->inner.empty))
        return INFINITY;
    return greater(coverage_depth(&p->outer, &p->formulas->outer),
                   widest + coverage_depth(&p->outer, &p->formulas->inner));
}

/* A formula by quadrants may cut a corner short. */
static bool has_ovals(const prepared *p, const body_data *body) {
    return suits_ovals(&p->outer) && !body->clip_count && !body->shadow_count &&
           p->formulas->outer.distance != DISTANCE_QUADRANT && !(p->bordered && p->inner.empty);
}

static void pack_ovals(packer *pack, const prepared *p, draw_data *draw) {
    const formula_set *f = p->formulas;
    const oval_data ovals[] = {[OVAL_BOUNDS] = oval_bounds(&p->outer, &f->outer),
                               [OVAL_OUTER_CORE] = oval_core(&p->outer, &f->outer),
                               [OVAL_INNER_CORE] =
                                   p->bordered ? oval_core(&p->inner, &f->inner) : (oval_data){0}};
    pack_records(pack, ovals, sizeof ovals);
    draw->flags |= (uint32_t)OVAL_NOTCH << NOTCH_SHIFT;
}

static void pack_body(packer *pack, prepared *p, outline_data *outlines, pixel_box bounds, bool seamless) {
    body_data body = begin_body(pack, p, outlines);
    pixel_box core = box_intersect(p->unclipped, coverage_core(&p->outer, &p->formulas->outer));
    if (p->bordered)
        core = box_intersect(core, coverage_core(&p->inner, &p->formulas->inner));
    const bool straight = p->formulas->outer.border_combine == COMBINE_STRAIGHT_MIX;
    const uint32_t flags = pack_body_paints(pack, p->shape, &p->outer, p->bordered, straight, bounds, &body);
    pack_body_shadows(pack, p, seamless, &body, &bounds, &core);
    if (box_is_empty(bounds))
        return;
    const bool oval = has_ovals(p, &body),
               turned = !oval && !is_upright(&p->outer) && !p->outer.invert && !seamless;
    draw_data *draw =
        finish_body(pack, p, &body, bounds, oval ? (pixel_box){0} : core, p->reached,
                    flags | (turned ? DRAW_TURNED : 0) | (body.shadow_count ? BODY_SHADOWS : 0));
    if (oval)
        pack_ovals(pack, p, draw);
    draw->color = pack_color(pack, p->shape->fill.color, shape_opacity(p->shape));
    if (turned)
        pack_turn(pack, p, draw, bounds, coverage_reach(&p->outer, &p->formulas->outer),
                  fill_depth(p, &body));
}

static void pack_any_shape(packer *pack, const sdfref_shape *shape) {
    prepared p;
    outline_data outlines[LIMIT_CLIPS + 2];
    prepare(pack, &p, shape);
    find_clips(pack, &p, outlines);
    const bool seamless = p.formulas->outer.shadow_cutout == CUTOUT_SEAMLESS && has_shadows(shape, false);
    for (size_t i = shape->shadow_count; !seamless && i-- > 0;)
        if (!shape->shadows[i].inset && shape->shadows[i].color.a > 0)
            pack_outer_shadow(pack, &p, outlines, &shape->shadows[i]);
    const pixel_box bounds = box_intersect(p.clipped, p.reached);
    if (seamless ||
        (!box_is_empty(bounds) && (p.clip_count > 1 || has_shadows(shape, true) ||
                                   !pack_card(pack, shape, p.formulas, &p.outer, p.bordered ? &p.inner : NULL,
                                              only_clip(&p), bounds))))
        pack_body(pack, &p, outlines, bounds, seamless);
}

void pack_shape(packer *pack, const sdfref_shape *shape) {
    if (!shape->hidden && shape_opacity(shape) > 0 && !pack_plain_card(pack, shape))
        pack_any_shape(pack, shape);
}
