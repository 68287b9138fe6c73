/* A figure is a shape made ready to draw: its outlines in device pixels, under one set of options. */
#ifndef REFERENCE_FIGURE_H
#define REFERENCE_FIGURE_H

#include "reference/outline.h"
#include "reference/paint.h"

typedef struct {
    const sdfref_scene *scene;
    const sdfref_shape *shape;
    options outer_options, inner_options, mask_options;
    outline outer, inner; /* without a border, `inner` is a copy of `outer` */
    bool bordered;
    vec pivot, turn;          /* the shape's rotation */
    vec box_corner, box_size; /* of paints, before that rotation */
    outline *shadows;         /* one for each of the shape's; `clips` follows in the same allocation */
    outline *clips;
} figure;

/* Both return false when memory runs out; figure_release is safe even then. Bounds and distances need only
 * figure_begin, while drawing needs figure_trace too. */
bool figure_begin(figure *fig, const sdfref_scene *scene, const sdfref_shape *shape, options set);
bool figure_trace(figure *fig);
void figure_release(figure *fig);

/* The pixels of `within` that the figure can change. */
sdfref_area figure_bounds(const figure *fig, sdfref_area within);

/* The figure's outlines at one point. */
typedef struct {
    vec local;
    double outer_distance, inner_distance;
    double outer, inner; /* coverages; `inner` may pass `outer` */
    double strength;     /* opacity times clip coverage */
} sample;

sample figure_sample(const figure *fig, vec p);
double figure_clip(const figure *fig, vec p);
paint_context figure_paint_context(const figure *fig);
vec figure_paint_point(const figure *fig, vec p);

/* A figure makes shadow_count + 1 draws: its shadows from last to first, then its body. Draws are
 * premultiplied, in the blend space. Those of inset shadows are empty, since the body holds them. */
rgba figure_draw(const figure *fig, size_t draw, vec p, const sample *at);
rgba body_color(const figure *fig, vec p, const sample *at);
double shadow_coverage(const figure *fig, size_t shadow, vec p);
rgba shadow_color(const figure *fig, size_t shadow);

/* Blends all of its draws onto `pixel`. */
rgba figure_blend(const figure *fig, vec p, rgba pixel);

#endif
