/* The scene model: validated copies of the public structs. It is all that the two backends share. */
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "scene/profile.h"

#include <sdfref/scene.h>

/* A gradient shorter than this, in device pixels, has zero length. */
#define ZERO_LENGTH 1e-6

/* A point this near a conic gradient's centre, in device pixels, has no direction that float32 could find. */
#define CONIC_CENTRE_RADIUS (1.0 / 256)

/* Whole rows and diagonals of pixels can lie where a conic gradient's period starts. It starts this many
 * turns early, so that rounding puts none of them at the end of the period before. */
#define CONIC_PERIOD_LEAD 1e-11

typedef struct {
    sdfref_image image;    /* SDFREF_RGBA8 or SDFREF_RGBA16, packed, top row first */
    uint64_t *row_digests; /* by which a device sees which rows it already has */
    char *path;            /* NULL if it came from memory, or has been updated since */
} texture;

/* Names one version of one shape, so that a device can tell what has changed without reading the shapes. The
 * low bits count its outer shadows. The rest is a serial number, which starts at random in each scene. */
typedef uint64_t shape_stamp;
enum { STAMP_SERIAL_STEP = 128 };
static inline uint32_t stamp_outer_shadows(shape_stamp stamp) { return stamp % STAMP_SERIAL_STEP; }

/* Shadow strength is summed in whole units, so that the sum does not depend on the order of edits. */
enum { SHADOW_STRENGTH_UNITS = 1 << 20 };

/* Sums over the shapes, which each edit keeps up to date. */
typedef struct {
    int64_t layered; /* shapes whose z is not 0 */
    int64_t owners;  /* shapes that point to memory of their own */
    int64_t shadows, outer_shadows;
    int64_t shadow_strength; /* alpha times opacity */
} shape_totals;

struct sdfref_scene {
    double width, height, scale;
    sdfref_area frame;
    sdfref_color background;
    const profile *profile;
    options options;

    /* The contents, which own memory, start here. */
    sdfref_shape *shapes;
    size_t shape_count, shape_capacity;
    texture *textures;
    size_t texture_count, texture_capacity;
    shape_stamp *stamps; /* one for each shape */
    size_t stamp_capacity;
    shape_stamp last_serial;
    shape_totals totals;
};

bool scene_set_shape(sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_error *error);

/* Indices of the shapes that are not hidden, back to front. Release with free(). */
uint32_t *scene_order(const sdfref_scene *scene, size_t *count, sdfref_error *error);

static inline double shape_opacity(const sdfref_shape *shape) { return optional_or(shape->opacity, 1); }
static inline int32_t knob_lobes(const sdfref_knob *knob) { return knob->lobes ? knob->lobes : 7; }
static inline double knob_depth(const sdfref_knob *knob) { return optional_or(knob->depth, 0.08); }
static inline double knob_base(const sdfref_knob *knob) { return optional_or(knob->base, 0.97); }

/* From this K, a corner as large as any frame is within 1e-5 px of its box. */
#define SQUARE_CORNER_SHAPE SDFREF_CORNER_SQUARE

static inline double corner_shape_of(const sdfref_geometry *geometry, size_t corner) {
    return geometry->corner_shape ? geometry->corner_shape[corner] : SDFREF_CORNER_ROUND;
}

static inline bool paint_is_gradient(const sdfref_paint *paint) {
    return paint->type == SDFREF_PAINT_LINEAR || paint->type == SDFREF_PAINT_RADIAL ||
           paint->type == SDFREF_PAINT_CONIC;
}

static inline double stop_span(const sdfref_gradient *gradient) {
    return gradient->stops[gradient->stop_count - 1].offset - gradient->stops[0].offset;
}

static inline bool border_is_even(const sdfref_border *border) {
    const double *widths = border->widths;
    return widths[0] == widths[1] && widths[0] == widths[2] && widths[0] == widths[3];
}

/* The part of its texture that an image paint shows. */
sdfref_area paint_source(const sdfref_scene *scene, const sdfref_image_paint *paint);

/* Whether a paint has alpha 1 everywhere. */
bool paint_is_opaque(const sdfref_paint *paint);

#endif
