#include "opencl/packed_scene.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_SHAPES = 64,
    /* Fewer stale batches than these do not pay for waking other threads, or for starting them. */
    LEAST_TO_WAKE = 4,
    LEAST_TO_START = 64
};

/* One pass over the batches. */
typedef struct {
    packed_scene *packed;
    packer prototype;
    const uint32_t *order;     /* back to front; NULL if that is the order of the scene's list */
    const shape_stamp *stamps; /* in that order */
    size_t shape_count, stale_count;
    size_t draws_from, draws_to, data_from, data_to; /* the hulls of what must be sent */
} update;

static draw_load no_load(void) {
    draw_load load = {.dressed.hull = {INT32_MAX, INT32_MAX, 0, 0}};
    for (size_t tier = 0; tier < TIER_COUNT; tier++)
        load.of_tier[tier] = load.dressed;
    return load;
}

static size_t lesser_size(size_t a, size_t b) { return a < b ? a : b; }
static size_t greater_size(size_t a, size_t b) { return a > b ? a : b; }

static int4 tiles_of(ushort4 bounds) {
    return (int4){bounds.x / TILE, bounds.y / TILE, (bounds.z + TILE - 1) / TILE,
                  (bounds.w + TILE - 1) / TILE};
}

static double tile_work(const draw_data *draw) {
    return (draw->flags & DRAW_BODY                      ? draw->work
            : draw->flags & (DRAW_SHADOW | PAINTED_FILL) ? PLAIN_WORK
                                                         : 1.0) *
           TILE * TILE;
}

static void add_draw(draw_load *load, const draw_data *draw) {
    const int4 tiles = tiles_of(draw->bounds);
    const int32_t visits = (tiles.z - tiles.x) * (tiles.w - tiles.y), tier = DRAW_TIER(draw->flags);
    load->work += tile_work(draw) * visits;
    if (tier == TIER_CARDS && !(draw->flags & (DRAW_DRESSED | CARD_CLIPPED | CARD_FORMED))) {
        load->of_tier[tier].visits += visits;
        return;
    }
    const draw_extent own = {visits, {draw->bounds.x, draw->bounds.y, draw->bounds.z, draw->bounds.w}};
    load->of_tier[tier] = extent_of_both(load->of_tier[tier], own);
    load->low_clips |= tier < TIER_PAINTS && (draw->flags & CARD_CLIPPED);
    load->low_forms |= tier == TIER_CARDS && (draw->flags & CARD_FORMED);
    if (draw->flags & DRAW_DRESSED) {
        load->dressed = extent_of_both(load->dressed, own);
        load->dressed_flags |= draw->flags;
    }
}

void packed_row_work(const packed_scene *packed, double row_work[LIMIT_SIDE / TILE + 1]) {
    const draw_data *draws = (const draw_data *)packed->draws.host.bytes;
    memset(row_work, 0, (LIMIT_SIDE / TILE + 1) * sizeof *row_work);
    /* Only the changes from row to row are noted at first. */
    for (size_t i = 0; i < packed->draw_count; i++) {
        const int4 tiles = tiles_of(draws[i].bounds);
        row_work[tiles.y] += tile_work(&draws[i]) * (tiles.z - tiles.x);
        row_work[tiles.w] -= tile_work(&draws[i]) * (tiles.z - tiles.x);
    }
    for (size_t row = 1; row <= LIMIT_SIDE / TILE; row++)
        row_work[row] += row_work[row - 1];
}

/* The records go where the batch's old ones were, or else at the end. If that is past the buffer's end they
 * are left out; the caller sees that from `data_count`, and starts again with more room. */
static void place_records(packed_scene *packed, shape_batch *batch, const packer *pack) {
    size_t first = batch->first_record;
    if (pack->data_count > batch->record_room) {
#pragma omp atomic capture
        {
            first = packed->data_count;
            packed->data_count += pack->data_count;
        }
        batch->first_record = (uint32_t)first;
        batch->record_room = (uint32_t)pack->data_count;
    }
    if (pack->data_count && (first + pack->data_count) * sizeof(float4) <= packed->data.device.size)
        memcpy(packed->data.host.bytes + first * sizeof(float4), pack->data,
               pack->data_count * sizeof(float4));
}

static void pack_batch(const update *u, size_t number, packer *pack) {
    packed_scene *packed = u->packed;
    shape_batch *batch = &packed->batches[number];
    const size_t first = number * BATCH_SHAPES;
    draw_data *draws = (draw_data *)packed->draws.host.bytes + batch->first_draw;
    packer_begin_batch(pack, draws);
    for (size_t i = first; pack->ok && i < first + batch->shape_count; i++)
        pack_shape(pack, &pack->scene->shapes[u->order ? u->order[i] : i]);
    place_records(packed, batch, pack);

    /* What turned out to be invisible leaves its place empty. */
    memset(draws + pack->draw_count, 0, (batch->draw_count - pack->draw_count) * sizeof *draws);
    ushort4 *bounds = (ushort4 *)packed->bounds.host.bytes + batch->first_draw;
    draw_load load = no_load();
    for (size_t i = 0; i < batch->draw_count; i++) {
        draws[i].detail += batch->first_record;
        bounds[i] = draws[i].bounds;
        add_draw(&load, &draws[i]);
    }
    load.needs_all_dress = pack->needs_all_dress;
    batch->load = load;
    batch->tables = pack->tables;
    memcpy(packed->stamps + first, u->stamps + first, batch->shape_count * sizeof *u->stamps);
}

static bool pack_stale_batches(const connection *link, const update *u, sdfref_error *error) {
    const bool side_by_side = u->stale_count >= (link->in_place ? LEAST_TO_START : LEAST_TO_WAKE);
    const size_t batch_count = u->packed->batch_count;
    bool ok = true;
#pragma omp parallel if (side_by_side)
    {
        sdfref_error own_error;
        packer pack = u->prototype;
        pack.error = &own_error;
#pragma omp for schedule(dynamic, 1 + batch_count / 256) nowait
        for (size_t i = 0; i < batch_count; i++)
            if (pack.ok && u->packed->batches[i].stale)
                pack_batch(u, i, &pack);
        packer_release(&pack);
        if (!pack.ok) {
#pragma omp critical(packing_error)
            ok = FAIL(error, own_error.status, "%s", own_error.message);
        }
    }
    /* Idle OpenMP threads spin for milliseconds, on the cores that the kernels are about to need. */
    if (side_by_side && link->in_place)
        omp_pause_resource_all(omp_pause_soft);
    return ok;
}

/* Gives each batch its draws: one for each shape and outer shadow. It is stale unless it is as it was. */
static void find_stale_batches(update *u) {
    packed_scene *packed = u->packed;
    const size_t known = packed->batch_count;
    packed->batch_count = (u->shape_count + BATCH_SHAPES - 1) / BATCH_SHAPES;
    packed->draw_count = u->stale_count = 0;
    for (size_t i = 0; i < packed->batch_count; i++) {
        const size_t first = i * BATCH_SHAPES, count = lesser_size(u->shape_count - first, BATCH_SHAPES);
        shape_batch *batch = &packed->batches[i];
        if (i >= known)
            *batch = (shape_batch){0};
        batch->stale = batch->shape_count != count || batch->first_draw != packed->draw_count ||
                       memcmp(packed->stamps + first, u->stamps + first, count * sizeof *u->stamps) != 0;
        if (batch->stale) {
            batch->first_draw = (uint32_t)packed->draw_count;
            batch->shape_count = batch->draw_count = (uint32_t)count;
            for (size_t k = 0; u->prototype.scene->totals.outer_shadows && k < count; k++)
                batch->draw_count += stamp_outer_shadows(u->stamps[first + k]);
            u->stale_count++;
        }
        packed->draw_count += batch->draw_count;
    }
    if (u->stale_count < packed->batch_count)
        return;
    packed->data_count = 0;
    for (size_t i = 0; i < packed->batch_count; i++)
        packed->batches[i].first_record = packed->batches[i].record_room = 0;
}

static void send_records_of(update *u, const shape_batch *batch) {
    u->data_from = lesser_size(u->data_from, batch->first_record);
    u->data_to = greater_size(u->data_to, (size_t)batch->first_record + batch->record_room);
}

static void sum_batches(update *u) {
    packed_scene *packed = u->packed;
    draw_load load = no_load();
    u->draws_from = u->data_from = SIZE_MAX;
    for (const shape_batch *b = packed->batches; b < packed->batches + packed->batch_count; b++) {
        load.work += b->load.work;
        load.dressed = extent_of_both(load.dressed, b->load.dressed);
        load.low_clips |= b->load.low_clips;
        load.low_forms |= b->load.low_forms;
        load.needs_all_dress |= b->load.needs_all_dress;
        load.dressed_flags |= b->load.dressed_flags;
        for (size_t tier = 0; tier < TIER_COUNT; tier++)
            load.of_tier[tier] = extent_of_both(load.of_tier[tier], b->load.of_tier[tier]);
        if (!b->stale)
            continue;
        packed->shapes_packed += b->shape_count;
        u->draws_from = lesser_size(u->draws_from, b->first_draw);
        u->draws_to = b->first_draw + b->draw_count;
        if (b->record_room)
            send_records_of(u, b);
    }
    packed->load = load;
}

/* An odd number of chunks keeps the lines of bins from sharing cache sets. */
static size_t padded_draws(size_t count) {
    const size_t chunk = (size_t)32 * BIN_CHUNK_WORDS;
    return ((count + chunk - 1) / chunk | 1) * chunk;
}

/* A mirror that grows loses its contents, so then every batch is packed again. */
static bool make_room(const connection *link, packed_scene *packed, mirror *part, size_t size,
                      sdfref_error *error) {
    if (size > part->device.size)
        packed->batch_count = 0;
    return mirror_reserve(link, part, size, "shapes", error);
}

static bool reserve_lists(const connection *link, const update *u, sdfref_error *error) {
    packed_scene *packed = u->packed;
    const size_t most_draws = u->shape_count + (size_t)u->prototype.scene->totals.outer_shadows;
    shape_stamp *stamps =
        reserve(packed->stamps, &packed->stamp_capacity, u->shape_count, sizeof *stamps, error);
    if (!stamps)
        return false;
    packed->stamps = stamps;
    shape_batch *batches = reserve(packed->batches, &packed->batch_capacity,
                                   u->shape_count / BATCH_SHAPES + 1, sizeof *batches, error);
    if (!batches)
        return false;
    packed->batches = batches;
    return make_room(link, packed, &packed->draws, most_draws * sizeof(draw_data), error) &&
           make_room(link, packed, &packed->bounds, padded_draws(most_draws) * sizeof(ushort4), error);
}

static table_chain all_tables(const packed_scene *packed) {
    table_chain all = {0};
    for (size_t i = 0; i < packed->batch_count; i++) {
        all.count += packed->batches[i].tables.count;
        all.slots += packed->batches[i].tables.slots;
    }
    return all;
}

static void place_batch_tables(packed_scene *packed, const shape_batch *batch) {
    uint32_t *listed = (uint32_t *)packed->listed_tables.host.bytes + batch->first_table;
    uint32_t slot = (uint32_t)batch->first_slot, at = batch->tables.last;
    for (uint32_t i = 0; i < batch->tables.count; i++) {
        listed[i] = batch->first_record + at;
        table_data *table = (table_data *)((float4 *)packed->data.host.bytes + listed[i]);
        table->first = slot;
        slot += table->pitch * table->terms;
        at = ((const recipe_data *)table - 1)->previous;
    }
}

/* Tables lie end to end. A batch whose tables move must be sent again, though not packed again. */
static bool place_tables(const connection *link, update *u, sdfref_error *error) {
    packed_scene *packed = u->packed;
    const table_chain all = all_tables(packed);
    const size_t list_size = all.count * sizeof(uint32_t);
    const bool list_is_lost = list_size > packed->listed_tables.device.size;
    packed->table_count = all.count;
    if (!mirror_reserve(link, &packed->listed_tables, list_size, "shadows", error) ||
        !buffer_reserve(link, &packed->tables, all.count ? all.slots * sizeof(float4) : 0, "shadows", error))
        return false;
    table_chain before = {0};
    for (shape_batch *b = packed->batches; b < packed->batches + packed->batch_count; b++) {
        const bool moves =
            b->stale || list_is_lost || b->first_table != before.count || b->first_slot != before.slots;
        b->first_table = before.count;
        b->first_slot = before.slots;
        before.count += b->tables.count;
        before.slots += b->tables.slots;
        if (moves && b->tables.count) {
            place_batch_tables(packed, b);
            send_records_of(u, b);
        }
    }
    return mirror_send(link, &packed->listed_tables, 0, list_size, error);
}

/* Returns whether the scene was packed with the wrong guess, and if so forgets that packing. */
static bool reconsider_tables(const connection *link, update *u) {
    packed_scene *packed = u->packed;
    const bool too_large = all_tables(packed).slots > link->part_limit / sizeof(float4);
    if (too_large == packed->settings.lacks_tables)
        return false;
    packed->settings.lacks_tables = too_large;
    packed->batch_count = 0;
    return true;
}

static bool pack_and_send(const connection *link, update *u, sdfref_error *error) {
    packed_scene *packed = u->packed;
    const size_t draws_before = packed->draw_count;
    if (!reserve_lists(link, u, error))
        return false;
    size_t data_size = 0;
    do {
        if (packed->data_count > INT32_MAX)
            return FAIL(error, SDFREF_ERROR_DEVICE, "the packed scene is past 32 GiB");
        if (!make_room(link, packed, &packed->data, data_size, error))
            return false;
        find_stale_batches(u);
        u->prototype.makes_tables = !packed->settings.lacks_tables;
        if (!pack_stale_batches(link, u, error))
            return false;
        data_size = packed->data_count * sizeof(float4);
    } while (data_size > packed->data.device.size || reconsider_tables(link, u));
    sum_batches(u);
    if (!place_tables(link, u, error))
        return false;

    const size_t count = packed->draw_count, padded = padded_draws(count);
    const bool pads = count != draws_before || u->stale_count == packed->batch_count;
    packed->line_words = (uint32_t)(padded / 32);
    if (pads)
        memset((ushort4 *)packed->bounds.host.bytes + count, 0, (padded - count) * sizeof(ushort4));
    const size_t from = lesser_size(u->draws_from, count);
    return mirror_send(link, &packed->bounds, from * sizeof(ushort4),
                       (pads ? padded : u->draws_to) * sizeof(ushort4), error) &&
           mirror_send(link, &packed->draws, from * sizeof(draw_data), u->draws_to * sizeof(draw_data),
                       error) &&
           mirror_send(link, &packed->data, lesser_size(u->data_from, u->data_to) * sizeof(float4),
                       u->data_to * sizeof(float4), error);
}

static bool pack_in_z_order(const connection *link, update *u, sdfref_error *error) {
    const sdfref_scene *scene = u->prototype.scene;
    uint32_t *order = scene_order(scene, &u->shape_count, error);
    shape_stamp *stamps = order ? allocate(u->shape_count, sizeof *stamps, error) : NULL;
    for (size_t i = 0; stamps && i < u->shape_count; i++)
        stamps[i] = scene->stamps[order[i]];
    u->order = order;
    u->stamps = stamps;
    const bool ok = stamps && pack_and_send(link, u, error);
    free(stamps);
    free(order);
    return ok;
}

static bool same_settings(const pack_settings *a, const pack_settings *b) {
    return same_options(&a->options, &b->options) && a->scale == b->scale &&
           a->tail_sigmas == b->tail_sigmas && a->frame.width == b->frame.width &&
           a->frame.height == b->frame.height;
}

bool packed_update(const connection *link, packed_scene *packed, const sdfref_scene *scene,
                   const size_t *texture_offsets, sdfref_error *error) {
    update u = {.packed = packed,
                .prototype = packer_for(scene, texture_offsets, &packed->rules),
                .stamps = scene->stamps,
                .shape_count = scene->shape_count};
    const pack_settings settings = {scene->options, scene->scale, u.prototype.tail_sigmas, scene->frame,
                                    packed->settings.lacks_tables};
    if (!same_settings(&settings, &packed->settings))
        packed->batch_count = 0;
    packed->settings = settings;
    if (scene->totals.shadows)
        arc_rules_prepare(&packed->rules);
    packed->modes = u.prototype.modes;
    packed->background = pack_color(&u.prototype, scene->background, 1);
    /* The queue may still be reading the mirrors. */
    const bool ok =
        CL_CALL(error, clFinish, link->queue) &&
        (scene->totals.layered ? pack_in_z_order(link, &u, error) : pack_and_send(link, &u, error));
    if (!ok)
        packed->batch_count = packed->data_count = 0;
    return ok;
}

void packed_release(const connection *link, packed_scene *packed) {
    mirror_release(link, &packed->draws);
    mirror_release(link, &packed->bounds);
    mirror_release(link, &packed->data);
    mirror_release(link, &packed->listed_tables);
    buffer_release(&packed->tables);
    free(packed->stamps);
    free(packed->batches);
    *packed = (packed_scene){0};
}
