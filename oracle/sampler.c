#include "oracle/sampler.h"

#include <stdlib.h>

/* A shape as the variation changes it, ready to draw. */
typedef struct {
    uint64_t generation;
    uint32_t index;
    sdfref_shape shape;
    sdfref_border border;
    sdfref_gradient fill_gradient, border_gradient;
    sdfref_shadow *shadows;
    figure fig;
} varied_shape;

/* Enough for the shapes near one pixel; a prime, so that those of a regular grid do not collide. */
enum { CACHED_SHAPES = 509 };

struct sampler {
    const expectation *expected;
    variation how;
    sdfref_scene scene; /* shares the original's shapes and textures */
    formula frame_formula;
    uint64_t generation;
    varied_shape cache[CACHED_SHAPES];
    uint32_t *near;
    size_t near_count;
    int32_t cell_x, cell_y;
    bool out_of_memory;
};

variation variation_none(const sdfref_scene *scene) {
    return (variation){.options = scene ? scene->options : linear_options,
                       .zoom = 1,
                       .border_factor = 1,
                       .sigma_factor = 1,
                       .spread_factor = 1,
                       .shadow_direction = {1, 1},
                       .corners = {0, 1, 2, 3},
                       .sides = {0, 1, 2, 3},
                       .gradient_space = -1};
}

sampler *sampler_open(const expectation *expected) {
    sampler *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->expected = expected;
    s->near = calloc(expected->index.count + 1, sizeof *s->near);
    s->out_of_memory = !s->near;
    s->cell_x = -1;
    const variation none = variation_none(expected->scene);
    sampler_vary(s, &none);
    return s;
}

static void forget(varied_shape *varied) {
    figure_release(&varied->fig);
    free(varied->shadows);
    varied->shadows = NULL;
}

bool sampler_close(sampler *s) {
    if (!s)
        return false;
    const bool ok = !s->out_of_memory;
    for (size_t i = 0; i < COUNT(s->cache); i++)
        if (s->cache[i].generation)
            forget(&s->cache[i]);
    free(s->near);
    free(s);
    return ok;
}

void sampler_vary(sampler *s, const variation *how) {
    if (!s)
        return;
    s->how = *how;
    s->generation++;
    if (s->expected->scene) {
        s->scene = *s->expected->scene;
        s->scene.scale *= how->zoom;
        s->scene.options = how->options;
        s->frame_formula = scene_formula(&s->scene);
    }
}

static void vary_paint(sdfref_paint *paint, sdfref_gradient *copy, const variation *how) {
    if (!paint_is_gradient(paint) || how->gradient_space < 0)
        return;
    *copy = *paint->gradient;
    copy->space = (sdfref_space)how->gradient_space;
    paint->gradient = copy;
}

#define LARGEST_HALF 65504.0

static void vary_geometry(sdfref_geometry *geometry, const variation *how, double scale) {
    geometry->rotate *= how->reverse_rotation ? -1 : 1;
    if (geometry->type != SDFREF_RECT)
        return;
    const sdfref_rect given = geometry->rect;
    sdfref_rect *rect = &geometry->rect;
    double *lengths[] = {&rect->x, &rect->y, &rect->width, &rect->height};
    for (size_t i = 0; i < 4; i++) {
        rect->radii[i] = given.radii[how->corners[i]];
        if (how->half_geometry)
            *lengths[i] = clamp(round_to_half(*lengths[i] * scale), -LARGEST_HALF, LARGEST_HALF) / scale;
    }
}

static bool vary_shape(varied_shape *varied, const sdfref_shape *given, const variation *how, double scale) {
    sdfref_shape *shape = &varied->shape;
    *shape = *given;
    vary_geometry(&shape->geometry, how, scale);
    vary_paint(&shape->fill, &varied->fill_gradient, how);
    if (given->border) {
        varied->border = *given->border;
        for (size_t i = 0; i < 4; i++) {
            varied->border.widths[i] = given->border->widths[how->sides[i]] * how->border_factor;
            varied->border.colors[i] = given->border->colors[how->sides[i]];
        }
        vary_paint(&varied->border.paint, &varied->border_gradient, how);
        shape->border = &varied->border;
    }
    if (!given->shadow_count)
        return true;
    shape->shadows = varied->shadows = calloc(given->shadow_count, sizeof *varied->shadows);
    for (size_t i = 0; varied->shadows && i < given->shadow_count; i++) {
        sdfref_shadow *shadow = &varied->shadows[i];
        *shadow = given->shadows[i];
        shadow->sigma *= how->sigma_factor;
        shadow->spread *= how->spread_factor;
        shadow->offset = multiply(shadow->offset, how->shadow_direction);
    }
    return varied->shadows != NULL;
}

static void move_edge(outline *edge, vec offset, double growth) {
    edge->origin = add(edge->origin, offset);
    edge->grow += growth;
}

static void move_edges(figure *fig, const variation *how) {
    move_edge(&fig->outer, how->edge_offset, how->outer_growth);
    move_edge(&fig->inner, how->edge_offset, how->inner_growth);
    for (size_t i = 0; i < fig->shape->clip_count; i++)
        move_edge(&fig->clips[i], how->edge_offset, how->outer_growth);
    for (size_t i = 0; i < fig->shape->shadow_count; i++)
        if (fig->shadows[i].sigma == 0)
            move_edge(&fig->shadows[i], how->edge_offset, how->inner_growth);
}

static const figure *figure_for(sampler *s, uint32_t index) {
    varied_shape *varied = &s->cache[index % COUNT(s->cache)];
    if (varied->generation == s->generation && varied->index == index)
        return &varied->fig;
    forget(varied);
    varied->generation = s->generation;
    varied->index = index;
    bool ok = vary_shape(varied, &s->scene.shapes[index], &s->how, s->scene.scale) &&
              figure_begin(&varied->fig, &s->scene, &varied->shape, s->how.options);
    if (ok)
        move_edges(&varied->fig, &s->how);
    ok = ok && figure_trace(&varied->fig);
    s->out_of_memory |= !ok;
    return ok ? &varied->fig : NULL;
}

static rgba with_alpha_power(rgba c, double alpha, int32_t power) {
    const double factor = power > 0 ? alpha : alpha > 0 ? 1 / alpha : 1;
    return (rgba){c.r * factor, c.g * factor, c.b * factor, c.a};
}

static rgba spoil_alpha(void *context, const sample *at, const sdfref_shadow *shadow, rgba draw, rgba pixel) {
    (void)pixel;
    const variation *how = context;
    if (!(draw.a > 0))
        return draw;
    const double coverage = shadow || at->outer == 0 ? 1 : at->outer;
    switch (how->alpha_source) {
    case ALPHA_OF_IMAGE: break;
    case ALPHA_OF_DRAW: return with_alpha_power(draw, draw.a, how->alpha_power);
    case ALPHA_OF_PAINT:
        return with_alpha_power(draw, shadow ? shadow->color.a : draw.a / (coverage * at->strength),
                                how->alpha_power);
    case ALPHA_OF_COVERAGE: return with_alpha_power(draw, coverage, how->alpha_power);
    }
    return draw;
}

static rgba scene_at(sampler *s, vec p) {
    const variation *how = &s->how;
    const shape_index *index = &s->expected->index;
    if (how->half_positions)
        p = (vec){round_to_half(p.x), round_to_half(p.y)};
    const int32_t x = (int32_t)clamp(p.x / how->zoom, 0, index->frame.width - 1);
    const int32_t y = (int32_t)clamp(p.y / how->zoom, 0, index->frame.height - 1);
    if (x / CELL != s->cell_x || y / CELL != s->cell_y)
        s->near_count = index_find(index, x, y, s->near);
    s->cell_x = x / CELL;
    s->cell_y = y / CELL;
    const draw_watcher spoiler = {spoil_alpha, &s->how};
    rgba pixel = pixel_begin(s->scene.background, &s->frame_formula);
    for (size_t i = 0; i < s->near_count && !s->out_of_memory; i++) {
        const indexed_shape *placed = &index->shapes[s->near[i]];
        const figure *fig = area_holds(placed->bounds, x, y) ? figure_for(s, placed->shape) : NULL;
        if (fig)
            pixel = figure_blend(fig, p, pixel, how->alpha_power ? &spoiler : NULL);
    }
    return pixel_end(pixel, &s->frame_formula);
}

rgba sampler_pixel(sampler *s, int32_t x, int32_t y) {
    if (!s || s->out_of_memory)
        return (rgba){NAN, NAN, NAN, NAN};
    const variation *how = &s->how;
    const sdfref_area window = s->expected->window, frame = s->expected->scene ? s->scene.frame : window;
    vec p = {window.x + x + 0.5, window.y + y + 0.5};
    p = subtract((vec){how->flip_x ? frame.width - p.x : p.x, how->flip_y ? frame.height - p.y : p.y},
                 how->offset);
    rgba c = s->expected->scene ? scene_at(s, p)
                                : image_load(s->expected->image, (int32_t)clamp(p.x, 0, frame.width - 1),
                                             (int32_t)clamp(p.y, 0, frame.height - 1));
    if (how->alpha_power && how->alpha_source == ALPHA_OF_IMAGE)
        c = with_alpha_power(c, c.a, how->alpha_power);
    return how->swap_rb ? (rgba){c.b, c.g, c.r, c.a} : c;
}
