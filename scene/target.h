/* Where rendered pixels go: the output's transform and damage. Both backends draw the untransformed frame. */
#ifndef SCENE_TARGET_H
#define SCENE_TARGET_H

#include "image/image.h"

#include <sdfref/render.h>

extern const char *const transform_names[];

typedef struct {
    const sdfref_image *image;
    sdfref_area frame;
    sdfref_render_params params;
} render_target;

bool target_begin(render_target *target, sdfref_area frame, const sdfref_image *image,
                  const sdfref_render_params *params, sdfref_error *error);

/* The same for an image whose pixels are not in host memory. */
bool target_describe(render_target *target, sdfref_area frame, const sdfref_image *image,
                     const sdfref_render_params *params, sdfref_error *error);

/* The areas of the frame to draw; some may be empty. */
size_t target_window_count(const render_target *target);
sdfref_area target_window(const render_target *target, size_t index);

/* Stores `pixels`, whose corner is at (x, y) of the frame. */
void target_store(const render_target *target, int32_t x, int32_t y, const sdfref_image *pixels);

#endif
