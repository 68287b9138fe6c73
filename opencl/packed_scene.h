/* A whole scene as the kernels read it. Shapes are packed in batches, each by itself, so batches pack side by
 * side, and only those that an edit has touched are packed again. */
#ifndef OPENCL_PACKED_SCENE_H
#define OPENCL_PACKED_SCENE_H

#include "opencl/memory.h"
#include "opencl/pack.h"

/* Where some draws lie. */
typedef struct {
    int64_t visits; /* the sum of the tiles that each touches */
    int4 hull;      /* of their bounds */
} draw_extent;

static inline draw_extent extent_of_both(draw_extent a, draw_extent b) {
    return (draw_extent){a.visits + b.visits, hull_of(a.hull, b.hull)};
}

/* What some draws will cost. */
typedef struct {
    double work;                     /* in pixels of a plain card */
    draw_extent of_tier[TIER_COUNT]; /* by the tier that a draw needs; the lowest keeps no hull */
    draw_extent dressed;             /* of those with DRAW_DRESSED */
    uint32_t dressed_flags;          /* all that any of those has */
    bool low_clips;                  /* a card below TIER_PAINTS has a clip */
    bool low_forms;                  /* one of TIER_CARDS has CARD_FORMED */
    bool needs_all_dress;            /* a draw has a superellipse, a conic gradient or deep texels */
} draw_load;

typedef struct {
    uint32_t shape_count, first_draw, draw_count;
    uint32_t first_record, record_room; /* in float4s of the data */
    bool stale;
    table_chain tables;
    uint32_t first_table; /* in the list of them */
    uint64_t first_slot;
    draw_load load;
} shape_batch;

/* All that a shape's records depend on, but for the shape and its textures' sizes. */
typedef struct {
    options options;
    double scale, tail_sigmas;
    sdfref_area frame;
    bool lacks_tables; /* since they would take too much memory */
} pack_settings;

/* Its memory is kept from one scene to the next. */
typedef struct {
    mirror draws;
    mirror bounds; /* of the draws again, close together for binning, and padded with empty ones */
    mirror data;
    mirror listed_tables; /* where each table_data is */
    device_buffer tables;
    size_t draw_count, data_count;
    uint32_t table_count;
    uint32_t line_words;
    draw_load load;
    float4 background;
    uint32_t modes;

    arc_rules rules;
    pack_settings settings;
    shape_stamp *stamps; /* of the shapes that are packed, back to front */
    shape_batch *batches;
    size_t stamp_capacity, batch_count, batch_capacity;
    uint64_t shapes_packed; /* ever */
} packed_scene;

/* Packs what has changed since the last call, and queues it for the device. */
bool packed_update(const connection *link, packed_scene *packed, const sdfref_scene *scene,
                   const size_t *texture_offsets, sdfref_error *error);
void packed_release(const connection *link, packed_scene *packed);

/* For each row of tiles, its share of the load's `work`. */
void packed_row_work(const packed_scene *packed, double row_work[LIMIT_SIDE / TILE + 1]);

#endif
