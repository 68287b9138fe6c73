/* Turns a scene into the records of kernels/layout.h. */
#ifndef OPENCL_PACK_H
#define OPENCL_PACK_H

#include "base/limits.h"
#include "kernels/layout.h"
#include "opencl/contour.h"

/* Its memory is kept from one scene to the next. */
typedef struct {
    draw_data *draws;
    ushort4 *bounds; /* of the draws again, close together for binning, and padded with empty ones */
    float4 *data;
    size_t draw_count, data_count, draw_capacity, bounds_capacity, data_capacity;
    uint32_t line_words;
    uint32_t uses;
    sdfref_area frame;
    float4 background;
    bool linear_light;
    int32_t first_slow_row;                 /* of tiles; where the general code is first needed */
    double tile_visits;                     /* the sum over draws of the tiles that each touches */
    double row_work[LIMIT_SIDE / TILE + 1]; /* for each row of tiles, in pixels of a plain card */
} packed_scene;

bool scene_pack(const sdfref_scene *scene, packed_scene *packed, sdfref_error *error);
void packed_release(packed_scene *packed);

/* Fails, naming it, if an option has a value that only the reference draws. */
bool kernels_support(options set, sdfref_error *error);

/* Each of cut tails and early exits may cost this much of a channel. */
static inline double shortcut_budget(bool linear_light) { return 0.12 / 255 / (linear_light ? 12.92 : 1); }

/* Where each texture starts among the texel words; the entry after the last is their end. */
size_t *texture_offsets(const sdfref_scene *scene, sdfref_error *error);

/* The state of one packing. After a failure, which `ok` keeps, the functions below do nothing harmful. */
typedef struct {
    const sdfref_scene *scene;
    packed_scene *out;
    const size_t *texture_offsets;
    double tail_sigmas;
    sdfref_error *error;
    bool ok;
} packer;

/* Appends to the data, and returns where. */
uint32_t pack_records(packer *pack, const void *records, size_t size);
void pack_shape(packer *pack, const sdfref_shape *shape);

/* Functions of the device position: value[i] = x[i] * x + y[i] * y + origin[i]. */
typedef struct {
    double x[2], y[2], origin[2];
} affine;
frame_data frame_of(affine map);

static inline float low_part(double value) { return (float)(value - (double)(float)value); }

static inline float4 four_floats(double x, double y, double z, double w) {
    return (float4){(float)x, (float)y, (float)z, (float)w};
}

static inline float4 wide_pair(double x, double y) {
    return (float4){(float)x, (float)y, low_part(x), low_part(y)};
}

/* Pixels, as left, top, right and bottom; a core also lacks a square at each corner. */
typedef struct {
    int32_t side[4];
    int32_t notch;
} pixel_box;

/* `work` is about what a pixel costs, where a card's costs 1. */
void pack_draw(packer *pack, draw_data draw, pixel_box bounds, pixel_box core, double work);

pixel_box box_intersect(pixel_box a, pixel_box b);
bool box_is_empty(pixel_box box);
bool core_contains(pixel_box core, pixel_box box);

/* Pixels whose centres are within `margin` of the contour's box. */
pixel_box contour_bounds(const contour *shape, double margin);

/* Pixels that may be covered at all, and pixels that are surely covered wholly. */
pixel_box coverage_bounds(const contour *shape, uint8_t ramp);
pixel_box coverage_core(const contour *shape, uint8_t ramp);

/* `sigma` is that of the blur that will read it, or 0 if it is read as coverage. */
outline_data outline_record(packer *pack, const contour *shape, options set, double sigma);
uint32_t pack_outline(packer *pack, const contour *shape, options set);

/* A premultiplied colour in the blend space. */
float4 pack_color(const packer *pack, sdfref_color color, double opacity);
float4 pack_straight_color(const packer *pack, sdfref_color color);
uint32_t pack_paint(packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, bool straight);

/* Whether a paint is one change of colour along a line, and if so the share of that change at each point. */
bool paint_is_ramp(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, affine *share);

/* Whether a paint is a tinted mask with one texel for each pixel. */
bool paint_is_mask(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint,
                   texels_data *mask);

double tail_sigmas(const sdfref_scene *scene);

/* `caster` is the outer contour for an outer shadow, and the inner for an inset one. */
contour shadow_contour(packer *pack, const sdfref_shape *shape, const contour *caster,
                       const sdfref_shadow *shadow);
shadow_data shadow_record(packer *pack, const contour *cast, const sdfref_shadow *shadow);
pixel_box shadow_bounds(const packer *pack, const contour *cast, const sdfref_shadow *shadow);

#endif
