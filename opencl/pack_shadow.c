/* Shadows: their outlines, how far their tails are followed, and the nodes of their corners. */
#include "opencl/pack.h"

#include <math.h>

/* Past this many sigmas of radius, sampling only the near part of an arc is cheaper than sampling it all. */
#define WIDEST_SEPARABLE_CORNER 16.0

/* Every shadow's tail may be cut at one pixel, so they share the budget. */
double tail_sigmas(const sdfref_scene *scene) {
    double strength = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        for (size_t k = 0; k < scene->shapes[i].shadow_count; k++)
            strength += scene->shapes[i].shadows[k].color.a * shape_opacity(&scene->shapes[i]);
    const double budget = shortcut_budget(scene->options.blend_space == BLEND_LINEAR);
    double sigmas = 3.5;
    while (strength * erfc(sigmas / sqrt(2)) / 2 > budget)
        sigmas += 0.0625;
    return sigmas;
}

contour shadow_contour(packer *pack, const sdfref_shape *shape, const contour *caster,
                       const sdfref_shadow *shadow) {
    const double scale = pack->scene->scale, by = shadow->spread * (shadow->inset ? -scale : scale);
    contour cast = contour_spread(*caster, (const double[]){by, by, by, by});
    const sdfref_point moved = {cast.centre.x + shadow->offset.x * scale,
                                cast.centre.y + shadow->offset.y * scale};
    cast.centre = rotate_about(moved, cast.centre, rotation_by(shape->geometry.rotate));
    cast.feather = 0;
    pack->ok = pack->ok && contour_settle(&cast, pack->error);
    cast.empty = cast.empty || (shadow->inset && caster->empty);
    return cast;
}

pixel_box shadow_bounds(const packer *pack, const contour *cast, const sdfref_shadow *shadow) {
    const double sigma = shadow->sigma * pack->scene->scale;
    return contour_bounds(cast, sigma < SHARP_SIGMA ? 1 : sigma * pack->tail_sigmas);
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

/* Radii are in sigmas. The counts keep the error below 1e-4, or 1e-5 where encoding will magnify it. */
static void pack_nodes(packer *pack, shadow_data *record, double rx, double ry) {
    const double size = greater(rx, ry);
    record->nodes = (uint32_t)pack->out->data_count;
    record->node_count = (uint32_t)ceil(pack->out->linear_light ? 3 + 1.65 * size
                                        : size < 0.3            ? 2
                                                                : 2.2 + 1.47 * size);
    for (uint32_t k = 0; k < record->node_count; k++) {
        double weight;
        const double angle = PI / 2 * legendre_node(k, record->node_count, &weight);
        const float4 node =
            four_floats(rx * (1 - cos(angle)), ry * (1 - sin(angle)), PI / 2 * weight * ry * cos(angle), 0);
        pack_records(pack, &node, sizeof node);
    }
}

shadow_data shadow_record(packer *pack, const contour *cast, const sdfref_shadow *shadow) {
    const double given = shadow->sigma * pack->scene->scale, sigma = given < SHARP_SIGMA ? 0 : given;
    const outline_data outline = outline_record(pack, cast, options_for_others(pack->scene->options), sigma);
    const double rx = outline.radii_x.x, ry = outline.radii_y.x;
    shadow_data record = {.color = pack_color(pack, shadow->color, 1),
                          .inverse_sigma = sigma > 0 ? (float)(1 / sigma) : 0,
                          .reach = (float)pack->tail_sigmas,
                          .cast = pack_records(pack, &outline, sizeof outline),
                          .separable = sigma > 0 && !cast->empty && is_upright(cast) &&
                                       has_equal_corners(cast) && !is_irregular(cast) &&
                                       greater(rx, ry) <= WIDEST_SEPARABLE_CORNER * sigma};
    if (record.separable && rx > 0)
        pack_nodes(pack, &record, rx / sigma, ry / sigma);
    pack->out->uses |= record.separable ? USES_SHADOW : USES_ALL;
    return record;
}
