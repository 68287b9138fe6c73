#include "bench/workloads.h"

#include "base/support.h"
#include "bench/random.h"
#include "bench/sweep.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const workload_names[] = {"cards",   "small",   "overdraw",  "million",
                                      "shadows", "desktop", "cards-10x", NULL};

/* Pairs are the least and greatest values. */
typedef struct {
    int32_t count;
    double width[2], height[2], radius[2], alpha[2];
    double border;
    int32_t gradient_every;
    bool shadows;
    double pixels; /* as a multiple of 4K */
} recipe;

static const recipe RECIPES[] = {
    {2000, {40, 400}, {24, 200}, {4, 16}, {1, 1}, 1.5, 3, false, 1},
    {100000, {8, 32}, {8, 32}, {2, 6}, {0.5, 1}, 0, 0, false, 1},
    {200, {1000, 3000}, {600, 1800}, {8, 32}, {0.25, 0.25}, 0, 1, false, 1},
    {1000000, {8, 32}, {8, 32}, {2, 6}, {0.5, 1}, 0, 0, false, 1},
    {500, {40, 400}, {24, 200}, {4, 16}, {1, 1}, 1.5, 3, true, 1},
    {.pixels = 1},
    {2000, {40, 400}, {24, 200}, {4, 16}, {1, 1}, 1.5, 3, false, 10},
};

/* Every rect lies wholly on the screen. */
static bool add_rect(sdfref_scene *scene, const recipe *r, int32_t index, generator *g, sdfref_error *error) {
    const double width = random_between(g, r->width[0], r->width[1]),
                 height = random_between(g, r->height[0], r->height[1]);
    const double x = random_between(g, 0, FRAME_WIDTH - width),
                 y = random_between(g, 0, FRAME_HEIGHT - height);
    const double radius = random_between(g, r->radius[0], r->radius[1]),
                 alpha = random_between(g, r->alpha[0], r->alpha[1]);
    const sdfref_color first = random_color(g, alpha), second = random_color(g, alpha),
                       edge = random_color(g, 1);
    const double sigma = random_between(g, 2, 24);
    const sdfref_gradient diagonal = {.from = {x, y},
                                      .to = {x + width, y + height},
                                      .stops = (const sdfref_stop[]){{0, first}, {1, second}},
                                      .stop_count = 2};
    const sdfref_border border = {.widths = SDFREF_WIDTHS(r->border), .paint = {.color = edge}};
    const sdfref_shadow shadow = {.offset = {0, sigma / 2}, .sigma = sigma, .color = {0, 0, 0, 0.5}};
    const bool has_gradient = r->gradient_every && index % r->gradient_every == 0;
    return sdfref_scene_add(
        scene,
        &(sdfref_shape){.geometry = {.rect = {x, y, width, height, SDFREF_RADII(radius)}},
                        .fill = {has_gradient ? SDFREF_PAINT_LINEAR : SDFREF_PAINT_COLOR, first, &diagonal},
                        .border = r->border > 0 ? &border : NULL,
                        .shadows = &shadow,
                        .shadow_count = r->shadows},
        error);
}

sdfref_scene *workload_create(const char *name, sdfref_error *error) {
    int32_t index;
    char base[64];
    const char *plus = strchr(name, '+');
    snprintf(base, sizeof base, "%.*s", (int32_t)strcspn(name, "+"), name);
    if (!choose_name(workload_names, base, &index, error))
        return NULL;
    const recipe *r = &RECIPES[index];
    if (plus && !r->count) {
        error_set(error, SDFREF_ERROR_INPUT, "%s has no variations", base);
        return NULL;
    }
    sdfref_scene *scene = sdfref_scene_create(&(sdfref_scene_params){.width = FRAME_WIDTH,
                                                                     .height = FRAME_HEIGHT,
                                                                     .scale = sqrt(r->pixels),
                                                                     .background = {0.06, 0.06, 0.09, 1}},
                                              error);
    generator g = {1};
    bool ok = scene && (r->count || add_desktop(scene, error));
    for (int32_t i = 0; ok && i < r->count; i++)
        ok = add_rect(scene, r, i, &g, error);
    if (ok && (!plus || scene_vary(scene, plus + 1, error)))
        return scene;
    sdfref_scene_destroy(scene);
    return NULL;
}
