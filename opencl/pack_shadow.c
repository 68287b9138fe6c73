/* Shadows: their outlines, how far their tails are followed, and the nodes of their corners. */
#include "opencl/pack.h"

#include <math.h>

/* A corner of r sigmas needs ceil(base + slope * r) nodes for an error of 1e-4, or of 1e-5 where encoding
 * will magnify it. tools/fit-constants.mjs fits these. */
typedef struct {
    double base, slope;
} node_count;
static const node_count NODE_COUNTS[] = {{1.91, 1.41}, {2.35, 1.66}};
/* The same for each half of a superellipse, of any power. */
static const node_count HALF_NODE_COUNTS[] = {{2.49, 1.01}, {4.33, 1.07}};
/* Up to these, small_notch holds the same errors. */
static const double WIDEST_SMALL_NOTCH[] = {1, 0.6};
/* And wide_notch does from these on, as far as one float holds the distance to the arc. */
static const double NARROWEST_WIDE_NOTCH[] = {WIDEST_NODED_CORNER, 100};
enum { WIDEST_WIDE_NOTCH = 1000 };
/* A superellipse has no wide notch, and its chords cost far more than nodes. Past WIDEST_NODED_CORNER it
 * needs more of those for each sigma. */
enum { WIDEST_NODED_SHAPE = 96 };
#define WIDE_SHAPE_SLOPE 0.2
_Static_assert(MOST_NODES >= 3 + 166 * WIDEST_NODED_CORNER / 100, "the widest round corner must have a rule");
_Static_assert(MOST_NODES >=
                   5 + (107 * WIDEST_NODED_SHAPE + 20 * (WIDEST_NODED_SHAPE - WIDEST_NODED_CORNER)) / 100,
               "the widest superellipse must have a rule");
_Static_assert(2 * MOST_NODES <= UINT8_MAX, "blur_data counts a group's nodes in a byte");

/* Every shadow's tail may be cut at one pixel, so they share the budget. The steps are coarse, so that few
 * edits change the answer: each change packs all shapes again. */
double tail_sigmas(const sdfref_scene *scene, bool linear_light) {
    const double strength = (double)scene->totals.shadow_strength / SHADOW_STRENGTH_UNITS;
    double sigmas = 3.5;
    while (strength * erfc(sigmas / sqrt(2)) / 2 > shortcut_budget(linear_light))
        sigmas += 0.0625;
    return sigmas;
}

cast_shadow shadow_cast(packer *pack, const sdfref_shape *shape, const formula_set *formulas,
                        const contour *caster, const sdfref_shadow *shadow) {
    const double scale = pack->scene->scale, sigma = shadow->sigma * scale;
    contour cast =
        contour_spread(*caster, shadow->spread * (shadow->inset ? -scale : scale), &formulas->outer);
    const sdfref_point moved = {cast.centre.x + shadow->offset.x * scale,
                                cast.centre.y + shadow->offset.y * scale};
    cast.centre = rotate_about(moved, cast.centre, rotation_by(shape->geometry.rotate));
    cast.feather = 0;
    pack->ok = pack->ok && contour_settle(&cast, pack->error);
    cast.empty = cast.empty || (shadow->inset && caster->empty);
    return (cast_shadow){cast, sigma < formulas->outer.sharp_sigma ? 0 : sigma, &formulas->shadow,
                         shadow->color};
}

pixel_box shadow_bounds(const packer *pack, const cast_shadow *shadow) {
    return shadow->sigma > 0 ? contour_bounds(&shadow->cast, shadow->sigma * pack->tail_sigmas)
                             : coverage_bounds(&shadow->cast, shadow->formula);
}

/* The tails of all four sides may meet inside, and half a sigma more divides each by over four. */
pixel_box shadow_core(const packer *pack, const cast_shadow *shadow) {
    return shadow->sigma > 0 ? contour_core(&shadow->cast, shadow->sigma * (pack->tail_sigmas + 0.5))
                             : coverage_core(&shadow->cast, shadow->formula);
}

/* Node `k` of the Gauss-Legendre rule of `count` nodes on 0..1, by Newton's method. */
static double legendre_node(uint32_t k, uint32_t count, double *weight) {
    double x = cos(PI * (k + 0.75) / (count + 0.5)), slope = 1;
    for (int32_t step = 0; step < 4; step++) {
        double value = x, previous = 1;
        for (uint32_t n = 2; n <= count; n++) {
            const double next = ((2.0 * n - 1) * x * value - (n - 1.0) * previous) / n;
            previous = value;
            value = next;
        }
        slope = count * (x * value - previous) / (x * x - 1);
        x -= value / slope;
    }
    *weight = 1 / ((1 - x * x) * slope * slope);
    return (1 + x) / 2;
}

static size_t first_node_of(uint32_t count) { return (size_t)count * (count - 1) / 2; }

void arc_rules_prepare(arc_rules *rules) {
    for (uint32_t count = 1; !rules->ready && count <= MOST_NODES; count++)
        for (uint32_t k = 0; k < count; k++) {
            double weight;
            const double share = legendre_node(k, count, &weight), angle = PI / 2 * share;
            rules->nodes[first_node_of(count) + k].share = share;
            rules->nodes[first_node_of(count) + k].cos = cos(angle);
            rules->nodes[first_node_of(count) + k].sin = sin(angle);
            rules->nodes[first_node_of(count) + k].weight = weight;
        }
    rules->ready = true;
}

static uint32_t nodes_for(node_count line, double rx, double ry) {
    return (uint32_t)ceil(line.base + line.slope * greater(rx, ry));
}

/* The radius that needs as many nodes as a grown superellipse, in sigmas, as found by trial. Most of its turn
 * lies in a small part of the rule. */
#define GROWTH_WEIGHT 5
static double noded_size(double radius, double grow) {
    return radius + (grow > 0 ? GROWTH_WEIGHT * (grow + sqrt(grow)) : 0);
}

/* Where ratio^n is under exp(-this), a superellipse has not yet left its side. */
#define FLAT_EXPONENT 12.0

/* A rule for each half, over the ratio s = y / x of its points. With x^n (1 + s^n) = 1, y gains x / (1 + s^n)
 * for each unit of s, and x loses `slope` times that. The other half is the mirror image. Below a power of 2,
 * that slope has no derivative at the side, so there s is the square of the rule's variable.
 *
 * `grow` moves each point along its normal, whose sine gains cos^3 for each unit of slope. It needs equal
 * radii, and a power over 2. */
static uint32_t pack_shaped_nodes(packer *pack, double rx, double ry, double power, double grow) {
    node_count line = HALF_NODE_COUNTS[pack->linear_light];
    const double size = noded_size(greater(rx, ry), grow);
    line.base += WIDE_SHAPE_SLOPE * greater(size - WIDEST_NODED_CORNER, 0);
    const uint32_t count = nodes_for(line, size, size);
    const bool squared = power < ROUND_POWER;
    const double first = exp(-FLAT_EXPONENT / power);
    for (uint32_t k = 0; k < count; k++) {
        const size_t at = first_node_of(count) + k;
        const double t = pack->rules->nodes[at].share, ratio = first + (1 - first) * (squared ? t * t : t);
        const double step = pack->rules->nodes[at].weight * (1 - first) * (squared ? 2 * t : 1);
        const arc_point p = arc_at_ratio(power, ratio);
        const double cosine = 1 / sqrt(1 + p.slope * p.slope), across = grow * (1 - cosine),
                     along = grow * (1 - p.slope * cosine);
        const double sine_rate = (power - 1) * p.slope / ratio * cosine * cosine * cosine;
        const double rise = step * (ry * p.x / (1 + ratio * p.slope) + grow * sine_rate);
        const float4 pair[] = {
            four_floats(rx * (1 - p.x) + across, ry * (1 - p.y) + along, rise, 0),
            four_floats(rx * (1 - p.y) + along, ry * (1 - p.x) + across, rise * p.slope, 0)};
        pack_records(pack, pair, sizeof pair);
    }
    return 2 * count;
}

/* Radii are in sigmas, and include `grow`. Returns the count. */
static uint32_t pack_nodes(packer *pack, double rx, double ry, double power, double grow) {
    if (power != ROUND_POWER)
        return pack_shaped_nodes(pack, rx - grow, ry - grow, power, grow);
    const uint32_t count = nodes_for(NODE_COUNTS[pack->linear_light], rx, ry);
    float4 nodes[MOST_NODES];
    for (uint32_t k = 0; k < count; k++) {
        const size_t at = first_node_of(count) + k;
        const double c = pack->rules->nodes[at].cos, s = pack->rules->nodes[at].sin;
        nodes[k] =
            four_floats(rx * (1 - c), ry * (1 - s), PI / 2 * pack->rules->nodes[at].weight * ry * c, 0);
    }
    pack_records(pack, nodes, count * sizeof *nodes);
    return count;
}

static double radius_in_sigmas(const contour *cast, size_t corner, double sigma) {
    return (greater(cast->rx[corner], cast->ry[corner]) + cast->grow) / sigma;
}

static bool takes_nodes(const contour *cast, size_t corner, double sigma) {
    if (is_shaped(cast, corner))
        return noded_size(greater(cast->rx[corner], cast->ry[corner]) / sigma, cast->grow / sigma) <=
               WIDEST_NODED_SHAPE;
    return radius_in_sigmas(cast, corner, sigma) <= WIDEST_NODED_CORNER;
}

/* A term is a product, so a group is all that one or both sides have in common with the top, the bottom or
 * both. Returns the count of nodes. */
static uint32_t pack_groups(packer *pack, blur_data *record, const contour *cast, double sigma) {
    static const uint32_t groups[] = {
        ALL_CORNERS, TOP_CORNERS, BOTTOM_CORNERS, LEFT_CORNERS, RIGHT_CORNERS, 1, 2, 4, 8};
    uint32_t left = ALL_CORNERS, shift = 0, total = 0;
    record->nodes = (uint32_t)pack->data_count;
    for (size_t i = 0; left && i < COUNT(groups); i++) {
        const size_t first = (size_t)__builtin_ctz(groups[i]);
        bool alike = (groups[i] & left) == groups[i];
        for (size_t k = 0; k < 4; k++)
            alike = alike && (!(groups[i] >> k & 1) || same_corners(cast, k, first));
        left &= alike ? ~groups[i] : ALL_CORNERS;
        if (!alike || cast->rx[first] + cast->grow <= 0)
            continue;
        const double rx = (cast->rx[first] + cast->grow) / sigma, ry = (cast->ry[first] + cast->grow) / sigma;
        const double power = is_shaped(cast, first) ? cast->power[first] : ROUND_POWER;
        const bool small = !is_upright(cast) && power == ROUND_POWER &&
                           greater(rx, ry) <= WIDEST_SMALL_NOTCH[pack->linear_light];
        const uint32_t count = small || !takes_nodes(cast, first, sigma)
                                   ? 0
                                   : pack_nodes(pack, rx, ry, power, cast->grow / sigma);
        record->group_corners |= groups[i] << shift;
        record->group_nodes |= count << shift;
        shift += 8;
        total += count;
    }
    return total;
}

/* One direction of a table, in blocks; see table_data. */
typedef struct {
    int32_t first, count, middle, shared;
    uint32_t slots;
    double low, high; /* the edges, as in recipe_data */
} table_axis;

/* Past the corners, and half a sigma beyond the tails as for shadow_core, nothing changes any more. */
static table_axis axis_of(const packer *pack, const cast_shadow *shadow, pixel_box area, size_t down) {
    const contour *cast = &shadow->cast;
    const double *radii = down ? cast->ry : cast->rx, centre = down ? cast->centre.y : cast->centre.x;
    const double low = centre - cast->reach[down] - cast->grow,
                 high = centre + cast->reach[2 + down] + cast->grow;
    const double tail = shadow->sigma * (pack->tail_sigmas + 0.5);
    const double deep_from = low + greater(greater(radii[0], radii[down ? 1 : 3]) + cast->grow, 0) + tail;
    const double deep_to = high - greater(greater(radii[2], radii[down ? 3 : 1]) + cast->grow, 0) - tail;
    const int32_t first = area.side[down] / BLOCK,
                  end = box_is_empty(area) ? first : (area.side[2 + down] + BLOCK - 1) / BLOCK;
    const int32_t middle = greater_int(pixel_above(deep_from / BLOCK), first);
    const int32_t middle_end = lesser_int(pixel_below(deep_to / BLOCK), end);
    const int32_t shared = greater_int(middle_end - middle - 1, 0);
    const double origin = BLOCK * first + 0.5;
    return (table_axis){.first = first,
                        .count = end - first,
                        .middle = middle < middle_end ? middle : end,
                        .shared = shared,
                        .slots = (uint32_t)(end - first - shared + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT *
                                 TABLE_ALIGNMENT,
                        .low = low - origin,
                        .high = high - origin - BLOCK * shared};
}

/* Follows the nodes. The table is given its place once the whole scene is packed. */
static void pack_table(packer *pack, const cast_shadow *shadow, pixel_box area, uint32_t terms,
                       shadow_data *record) {
    const table_axis x = axis_of(pack, shadow, area, 0), y = axis_of(pack, shadow, area, 1);
    const table_data table = {.span = {x.first, y.first, x.count, y.count},
                              .middle = {x.middle, y.middle, x.shared, y.shared},
                              .down = x.slots,
                              .pitch = x.slots + y.slots,
                              .terms = terms};
    pack->tables.slots += (uint64_t)table.pitch * terms;
    if (!pack->makes_tables)
        return;
    const recipe_data recipe = {four_floats(x.low, y.low, x.high, y.high), record->blur, pack->tables.last};
    pack_records(pack, &recipe, sizeof recipe);
    record->table = pack->tables.last = pack_records(pack, &table, sizeof table);
    record->method = BLUR_TABLED;
    pack->tables.count++;
}

/* A flatter corner would gain an arc at each end, and a shrunk one a point. */
static bool grows_smoothly(const contour *cast) {
    return cast->grow > 0 && has_equal_axes(cast) && least_power(cast) >= ROUND_POWER;
}

/* The box and the radii that its terms are measured from. */
static outline_data noded_outline(const contour *cast) {
    contour rounded = *cast;
    for (size_t i = 0; i < 4; i++)
        rounded.power[i] = ROUND_POWER;
    return bare_outline(&rounded);
}

/* Whether each corner has nodes, or is a wide notch. */
static bool has_terms(const packer *pack, const contour *cast, double sigma) {
    contour given = *cast;
    given.grow = grows_smoothly(cast) ? 0 : cast->grow;
    bool has = !is_irregular(&given);
    for (size_t i = 0; i < 4; i++) {
        const double radius = radius_in_sigmas(cast, i, sigma);
        const bool is_wide = cast->rx[i] == cast->ry[i] && !is_shaped(cast, i) &&
                             radius >= NARROWEST_WIDE_NOTCH[pack->linear_light] &&
                             radius <= WIDEST_WIDE_NOTCH;
        has = has && (takes_nodes(cast, i, sigma) || is_wide);
    }
    return has;
}

shadow_data shadow_record(packer *pack, const cast_shadow *shadow, pixel_box area) {
    const contour *cast = &shadow->cast;
    const double sigma = cast->empty ? 0 : shadow->sigma;
    const bool noded = sigma > 0 && has_terms(pack, cast, sigma);
    shadow_data record = {.color = pack_color(pack, shadow->color, 1),
                          .blur = {.inverse_sigma = sigma > 0 ? (float)(1 / sigma) : 0},
                          .reach = (float)pack->tail_sigmas,
                          .method = sigma > 0 ? BLUR_GENERAL : BLUR_SHARP,
                          .cast = noded ? noded_outline(cast)
                                        : outline_record(pack, cast, shadow->formula, sigma)};
    if (!noded) {
        pack->tier = sigma > 0 ? TIER_ANY : pack->tier;
        return record;
    }
    const uint32_t terms = 1 + pack_groups(pack, &record.blur, cast, sigma);
    record.method = BLUR_LANES;
    bool tabled = is_upright(cast);
    for (size_t i = 0; i < 4; i++)
        tabled = tabled && takes_nodes(cast, i, sigma);
    if (tabled)
        pack_table(pack, shadow, area, terms, &record);
    return record;
}

/* One float places a card's edges well enough for a blur of this many pixels. */
#define LEAST_CARD_SIGMA 0.5

bool shadow_is_even(const cast_shadow *shadow) {
    const contour *cast = &shadow->cast;
    return shadow->sigma >= LEAST_CARD_SIGMA && !cast->empty && !is_irregular(cast) && has_equal_axes(cast) &&
           has_equal_corners(cast) && cast->rx[0] + cast->grow <= WIDEST_NODED_CORNER * shadow->sigma;
}

/* The blob of small_notch, as a product of one in x and one in y. Their covariance is so small that its first
 * order is enough. Returns the mean, the factor for decay(), and the weights of the product and its moments.
 */
static float4 blob_of(double radius) {
    const double square = radius * radius, variance = 1 + NOTCH_VARIANCE * square;
    const double weight = NOTCH_AREA * square / (2 * PI * variance);
    return four_floats(NOTCH_MEAN * radius, 1 / (32 * variance), weight,
                       weight * NOTCH_COVARIANCE * square / (variance * variance));
}

uint32_t pack_even_shadow(packer *pack, const cast_shadow *shadow, const contour *card) {
    const contour *cast = &shadow->cast;
    const double *reach = cast->reach, sigma = shadow->sigma,
                 radius = greater(cast->rx[0] + cast->grow, 0) / sigma;
    const sdfref_point middle = contour_middle(cast);
    const sdfref_point moved =
        rotate_about(middle, card->centre, (rotation){card->turn.cos, -card->turn.sin});
    const double power = least_power(cast);
    const bool is_blob = power == ROUND_POWER && radius <= WIDEST_SMALL_NOTCH[pack->linear_light];
    const turned_shadow_data record = {.box = four_floats((moved.x - card->centre.x + card->reach[0]) / sigma,
                                                          (moved.y - card->centre.y + card->reach[1]) / sigma,
                                                          ((reach[0] + reach[2]) / 2 + cast->grow) / sigma,
                                                          ((reach[1] + reach[3]) / 2 + cast->grow) / sigma),
                                       .inverse_sigma = (float)(1 / sigma),
                                       .reach = (float)pack->tail_sigmas,
                                       .radius = (float)radius,
                                       .nodes = is_blob ? 0 : pack_nodes(pack, radius, radius, power, 0),
                                       .blob = blob_of(radius)};
    return pack_records(pack, &record, sizeof record);
}
