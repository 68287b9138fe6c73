#include "bench/sweep.h"

#include "image/image.h"
#include "scene/model.h"

#include <string.h>

/* A rect of a workload, with its own copy of all that it points to. */
struct draft {
    sdfref_shape shape;
    sdfref_rect rect; /* as it was */
    size_t index, count;
    sdfref_border border;
    sdfref_gradient gradient;
    sdfref_stop stops[8];
    sdfref_shadow shadows[2];
    sdfref_geometry clips[2];
    sdfref_image_paint image;
    double corner_shape[4];
};

enum { TEXTURE_SIDE = 512 };

static sdfref_point middle(const draft *d) {
    return (sdfref_point){d->rect.x + d->rect.width / 2, d->rect.y + d->rect.height / 2};
}

static void set_radii(draft *d, const double shares[4]) {
    for (size_t i = 0; i < 4; i++)
        d->shape.geometry.rect.radii[i] =
            (sdfref_point){d->rect.radii[i].x * shares[i], d->rect.radii[i].y * shares[i]};
}

static void square(draft *d) { set_radii(d, (const double[]){0, 0, 0, 0}); }
static void top_corners(draft *d) { set_radii(d, (const double[]){1, 1, 0, 0}); }
static void four_radii(draft *d) { set_radii(d, (const double[]){1, 0.5, 0.75, 0.25}); }
static void pill(draft *d) { set_radii(d, (const double[]){999, 999, 999, 999}); }

static void elliptical(draft *d) {
    for (size_t i = 0; i < 4; i++)
        d->shape.geometry.rect.radii[i].x *= 1.5;
}

static void oval(draft *d) {
    for (size_t i = 0; i < 4; i++)
        d->shape.geometry.rect.radii[i] = (sdfref_point){d->rect.width / 2, d->rect.height / 2};
}

static void set_shapes(draft *d, double top, double bottom) {
    for (size_t i = 0; i < 4; i++)
        d->corner_shape[i] = i < 2 ? top : bottom;
    d->shape.geometry.corner_shape = d->corner_shape;
}

static void squircle(draft *d) { set_shapes(d, 2, 2); }
static void bevel(draft *d) { set_shapes(d, 0, 0); }
static void two_shapes(draft *d) { set_shapes(d, 3, 0.5); }

static void many_shapes(draft *d) {
    const double shape = 4 * (double)d->index / (double)d->count;
    set_shapes(d, shape, shape);
}

static void elliptical_squircle(draft *d) {
    elliptical(d);
    squircle(d);
}

static void circle(draft *d) {
    d->shape.geometry =
        (sdfref_geometry){.type = SDFREF_CIRCLE, .circle = {middle(d), (d->rect.width + d->rect.height) / 4}};
}

static void knob(draft *d) {
    d->shape.geometry =
        (sdfref_geometry){.type = SDFREF_KNOB, .knob = {middle(d), (d->rect.width + d->rect.height) / 4}};
}

static void segment(draft *d) {
    const sdfref_rect *r = &d->rect;
    d->shape.geometry = (sdfref_geometry){
        .type = SDFREF_SEGMENT,
        .segment = {{r->x, r->y}, {r->x + r->width, r->y + r->height}, 4, SDFREF_CAP_ROUND}};
}

static void rotated(draft *d) { d->shape.geometry.rotate = 1 + (double)(d->index * 37 % 88); }
static void grown(draft *d) { d->shape.geometry.grow = 2; }
static void feathered(draft *d) { d->shape.geometry.feather = 4; }
static void translucent(draft *d) { d->shape.opacity = (sdfref_optional)SDFREF_SET(0.8); }
static void layered(draft *d) { d->shape.z = (double)(d->index % 7); }

static void feathered_oval(draft *d) {
    oval(d);
    feathered(d);
}

static void grown_squircle(draft *d) {
    squircle(d);
    grown(d);
}

static void one_odd_shape(draft *d) {
    if (d->index + 1 < d->count)
        return;
    rotated(d);
    feathered(d);
}

static void one_knob(draft *d) {
    if (d->index + 1 == d->count)
        d->shape.geometry = (sdfref_geometry){.type = SDFREF_KNOB, .knob = {middle(d), 40}};
}

static void clipped(draft *d) {
    const sdfref_rect *r = &d->rect;
    d->clips[0] = (sdfref_geometry){
        .rect = {r->x + 2, r->y - 2, r->width, r->height, SDFREF_RADII(r->radii[0].x * 1.5)}};
    d->shape.clips = d->clips;
    d->shape.clip_count = 1;
}

static void two_clips(draft *d) {
    clipped(d);
    d->clips[1] = d->clips[0];
    d->clips[1].rect.x -= 4;
    d->clips[1].rect.y += 4;
    d->shape.clip_count = 2;
}

static void turned_clip(draft *d) {
    clipped(d);
    d->clips[0].rotate = 5;
}

static void rotated_clipped(draft *d) {
    rotated(d);
    clipped(d);
}

/* A round bite from one corner, as for a badge. */
static void inverted_clip(draft *d) {
    clipped(d);
    d->clips[0] = (sdfref_geometry){
        .type = SDFREF_CIRCLE, .circle = {{d->rect.x + d->rect.width, d->rect.y}, 20}, .invert = true};
}

static void set_widths(draft *d, const double widths[4]) {
    memcpy(d->border.widths, widths, sizeof d->border.widths);
    d->shape.border = &d->border;
}

static void border(draft *d) { set_widths(d, (const double[])SDFREF_WIDTHS(1)); }
static void bottom_border(draft *d) { set_widths(d, (const double[]){0, 0, 1.5, 0}); }
static void four_widths(draft *d) { set_widths(d, (const double[]){1, 2, 1.5, 3}); }
static void one_thick_side(draft *d) { set_widths(d, (const double[]){1, 1, 1, 4}); }
static void wide_border(draft *d) { set_widths(d, (const double[])SDFREF_WIDTHS(8)); }
static void outside_border(draft *d) { d->border.align = SDFREF_ALIGN_OUTSIDE; }
static void no_fill(draft *d) { d->shape.fill = (sdfref_paint){0}; }
static void gradient_border(draft *d) {
    d->border.paint = (sdfref_paint){SDFREF_PAINT_LINEAR, .gradient = &d->gradient};
}

static void border_colors(draft *d) {
    d->border.has_colors = true;
    for (size_t i = 0; i < 4; i++)
        d->border.colors[i] = (sdfref_color){(double)i / 3, 0.5, d->border.paint.color.b, 1};
}

/* Changes to a gradient are made to the shapes that have one. */
static void gradient(draft *d) { d->shape.fill.type = SDFREF_PAINT_LINEAR; }
static void uneven_alpha(draft *d) { d->stops[1].color.a *= 0.5; }
static void oklab(draft *d) { d->gradient.space = SDFREF_SPACE_OKLAB; }

static void set_stops(draft *d, size_t count) {
    const sdfref_color ends[] = {d->stops[0].color, d->stops[1].color};
    for (size_t i = 0; i < count; i++)
        d->stops[i] = (sdfref_stop){(double)i / (double)(count - 1), ends[i % 2]};
    d->gradient.stop_count = count;
}

static void third_stop(draft *d) { set_stops(d, 3); }
static void eight_stops(draft *d) { set_stops(d, COUNT(d->stops)); }

static void hard_stop(draft *d) {
    set_stops(d, 4);
    d->stops[1].offset = d->stops[2].offset = 0.5;
}

static void radial(draft *d) {
    d->shape.fill.type = paint_is_gradient(&d->shape.fill) ? SDFREF_PAINT_RADIAL : SDFREF_PAINT_COLOR;
    d->gradient.center = middle(d);
    d->gradient.radius = greater(d->rect.width, d->rect.height) / 2;
}

static void conic(draft *d) {
    d->shape.fill.type = paint_is_gradient(&d->shape.fill) ? SDFREF_PAINT_CONIC : SDFREF_PAINT_COLOR;
    d->gradient.center = middle(d);
    d->gradient.angle = d->shape.fill.type == SDFREF_PAINT_CONIC ? (double)(d->index * 37 % 360) : 0;
}

static void all_conic(draft *d) {
    gradient(d);
    conic(d);
}

static void repeated(draft *d) {
    d->gradient.extend = SDFREF_EXTEND_REPEAT;
    d->gradient.to = (sdfref_point){d->rect.x + 24, d->rect.y + 16};
}

static void image(draft *d) { d->shape.fill = (sdfref_paint){SDFREF_PAINT_IMAGE, .image = &d->image}; }

static void nearest_image(draft *d) {
    image(d);
    d->image.filter = SDFREF_FILTER_NEAREST;
}

static void spread(draft *d) { d->shadows[0].spread = 4; }
static void inset(draft *d) { d->shadows[0].inset = true; }
static void tight(draft *d) { d->shadows[0].sigma = 1; }
static void focus_ring(draft *d) {
    d->shadows[0] = (sdfref_shadow){.spread = 3, .color = {0.2, 0.5, 1, 0.6}};
}

static void two_shadows(draft *d) {
    d->shadows[1] = (sdfref_shadow){.offset = {0, 1}, .sigma = 1.5, .color = {0, 0, 0, 0.3}};
    d->shape.shadow_count = 2;
}

const sweep_row sweep_rows[] = {{"square", " cards small shadows ", square},
                                {"top-corners", " cards small shadows ", top_corners},
                                {"four-radii", " cards shadows ", four_radii},
                                {"elliptical", " cards small shadows ", elliptical},
                                {"oval", " cards ", oval},
                                {"pill", " cards small shadows ", pill},
                                {"squircle", " cards small shadows ", squircle},
                                {"bevel", " cards ", bevel},
                                {"many-shapes", " cards ", many_shapes},
                                {"two-shapes", " cards ", two_shapes},
                                {"elliptical-squircle", " cards ", elliptical_squircle},
                                {"css-squircle", " cards shadows ", squircle, "css"},
                                {"circle", " cards small ", circle},
                                {"knob", " cards ", knob},
                                {"segment", " cards small ", segment},
                                {"rotated", " cards small overdraw shadows ", rotated},
                                {"grown", " cards ", grown},
                                {"feathered", " cards small ", feathered},
                                {"feathered-oval", " cards ", feathered_oval},
                                {"grown-squircle", " cards shadows ", grown_squircle},
                                {"one-odd-shape", " cards ", one_odd_shape},
                                {"one-knob", " cards ", one_knob},
                                {"translucent", " cards ", translucent},
                                {"layered", " cards ", layered},
                                {"clipped", " cards small overdraw shadows ", clipped},
                                {"two-clips", " cards ", two_clips},
                                {"turned-clip", " cards ", turned_clip},
                                {"rotated-clipped", " cards ", rotated_clipped},
                                {"inverted-clip", " cards ", inverted_clip},
                                {"border", " small overdraw ", border},
                                {"bottom-border", " cards ", bottom_border},
                                {"four-widths", " cards ", four_widths},
                                {"one-thick-side", " cards ", one_thick_side},
                                {"wide-border", " cards ", wide_border},
                                {"outside-border", " cards ", outside_border},
                                {"border-colors", " cards ", border_colors},
                                {"gradient-border", " cards ", gradient_border},
                                {"no-fill", " cards ", no_fill},
                                {"gradient", " cards small ", gradient},
                                {"uneven-alpha", " cards overdraw ", uneven_alpha},
                                {"third-stop", " cards overdraw ", third_stop},
                                {"eight-stops", " cards ", eight_stops},
                                {"hard-stop", " cards ", hard_stop},
                                {"radial", " cards overdraw ", radial},
                                {"conic", " cards overdraw ", conic},
                                {"all-conic", " cards ", all_conic},
                                {"repeated", " cards ", repeated},
                                {"oklab", " cards overdraw ", oklab},
                                {"image", " cards ", image},
                                {"nearest-image", " cards ", nearest_image},
                                {"deep-image", " cards ", image},
                                {"spread", " shadows ", spread},
                                {"inset", " shadows ", inset},
                                {"tight", " shadows ", tight},
                                {"focus-ring", " shadows ", focus_ring},
                                {"two-shadows", " shadows ", two_shadows},
                                {"smoothstep", " cards ", .profile = "smoothstep"},
                                {"css", " cards small shadows ", .profile = "css"},
                                {"css-rotated", " cards ", rotated, "css"},
                                {"css-segment", " cards small ", segment, "css"},
                                {"css-clipped", " cards ", clipped, "css"},
                                {"css-bottom-border", " cards ", bottom_border, "css"},
                                {"linear-light", " cards ", .profile = "{\"blend_space\": \"linear\"}"},
                                {NULL}};

static void start_draft(draft *d, const sdfref_scene *scene, size_t index) {
    const sdfref_shape *shape = &scene->shapes[index];
    const sdfref_rect *r = &shape->geometry.rect;
    const sdfref_color own = shape->fill.color;
    *d = (draft){
        .shape = *shape,
        .rect = *r,
        .index = index,
        .count = scene->shape_count,
        .border = shape->border ? *shape->border : (sdfref_border){.paint = {.color = {1, 1, 1, 1}}},
        .gradient = {.from = {r->x, r->y}, .to = {r->x + r->width, r->y + r->height}, .stop_count = 2},
        .stops = {{0, own}, {1, {own.g, own.b, own.r, own.a}}},
        .image = {.opaque = true}};
    if (shape->fill.gradient)
        d->stops[1] = shape->fill.gradient->stops[1];
    if (shape->shadow_count)
        d->shadows[0] = shape->shadows[0];
    d->gradient.stops = d->stops;
    d->shape.fill.gradient = &d->gradient;
    d->shape.border = shape->border ? &d->border : NULL;
    d->shape.shadows = d->shadows;
}

static bool add_texture(sdfref_scene *scene, sdfref_format format, sdfref_error *error) {
    sdfref_image texels = {.width = TEXTURE_SIDE, .height = TEXTURE_SIDE, .format = format};
    if (!sdfref_image_allocate(&texels, error))
        return false;
    for (int32_t y = 0; y < TEXTURE_SIDE; y++)
        for (int32_t x = 0; x < TEXTURE_SIDE; x++)
            image_store(&texels, x, y,
                        (sdfref_color){(double)x / TEXTURE_SIDE, (double)y / TEXTURE_SIDE,
                                       (double)((x ^ y) & 63) / 63, 1});
    size_t number;
    const bool ok = sdfref_scene_add_texture(scene, &texels, &number, error);
    sdfref_image_free(&texels);
    return ok;
}

bool scene_vary(sdfref_scene *scene, const char *name, sdfref_error *error) {
    const char *names[COUNT(sweep_rows)];
    for (size_t i = 0; i < COUNT(sweep_rows); i++)
        names[i] = sweep_rows[i].name;
    int32_t index;
    if (!choose_name(names, name, &index, error))
        return false;
    const sweep_row *v = &sweep_rows[index];
    if (v->profile && !sdfref_scene_set_profile(scene, v->profile, error))
        return false;
    bool ok = !strstr(name, "image") ||
              add_texture(scene, strstr(name, "deep") ? SDFREF_RGBA16 : SDFREF_RGBA8, error);
    for (size_t i = 0; ok && v->change && i < scene->shape_count; i++) {
        draft d;
        start_draft(&d, scene, i);
        v->change(&d);
        ok = scene_set_shape(scene, i, &d.shape, error);
    }
    return ok;
}
