#include "oracle/sampler.h"

#include <stdlib.h>

/* Wide enough for a rotation either way, and for shadows that are blurrier or lie on another side. */
static sdfref_area roomy_bounds(const figure *fig, double margin) {
    const sdfref_shape *shape = fig->shape;
    const outline *outer = &fig->outer;
    const double scale = fig->scene->scale;
    double room = margin + greater(outer->grow, 0) + greater(outer->feather / 2, ramp_reach(outer) - 1),
           shadow_room = 0;
    for (size_t i = 0; i < shape->shadow_count; i++) {
        const sdfref_shadow *shadow = &shape->shadows[i];
        if (!shadow->inset)
            shadow_room =
                greater(shadow_room,
                        (length(shadow->offset) + 2 * fabs(shadow->spread) + 12 * shadow->sigma) * scale);
    }
    room += shadow_room;
    const vec half = {greater(-outer->low.x, outer->high.x) + room,
                      greater(-outer->low.y, outer->high.y) + room};
    const bool upright = shape->geometry.rotate == 0 && outer->turn.y == 0;
    const double radius = length(subtract(outer->origin, fig->pivot)) + length(half);
    const vec centre = upright ? outer->origin : fig->pivot, reach = upright ? half : (vec){radius, radius};
    const sdfref_area frame = fig->scene->frame;
    if (outer->invert)
        return frame;
    const int32_t left = (int32_t)clamp(centre.x - reach.x, 0, frame.width),
                  top = (int32_t)clamp(centre.y - reach.y, 0, frame.height);
    return (sdfref_area){left, top, (int32_t)clamp(centre.x + reach.x + 1, 0, frame.width) - left,
                         (int32_t)clamp(centre.y + reach.y + 1, 0, frame.height) - top};
}

static void mark_lines(shape_index *index, size_t shape, int32_t first_line, int32_t from, int32_t length) {
    for (int32_t cell = from / CELL; cell <= (from + length - 1) / CELL; cell++)
        index->bits[(size_t)(first_line + cell) * index->words + shape / 64] |= (uint64_t)1 << shape % 64;
}

bool index_build(shape_index *index, const sdfref_scene *scene, sdfref_area within, double margin,
                 sdfref_error *error) {
    const sdfref_area frame = scene->frame;
    *index = (shape_index){.frame = frame, .columns = frame.width / CELL + 1};
    uint32_t *order = shapes_near(scene, within, margin, &index->count, error);
    index->words = index->count / 64 + 1;
    index->shapes = order ? allocate(index->count, sizeof *index->shapes, error) : NULL;
    const int32_t lines = index->columns + frame.height / CELL + 1;
    index->bits = index->shapes ? allocate((size_t)lines * index->words, sizeof *index->bits, error) : NULL;
    bool ok = index->bits != NULL;
    for (size_t i = 0; ok && i < index->count; i++) {
        figure fig;
        ok = figure_begin(&fig, scene, &scene->shapes[order[i]], scene->options) || OUT_OF_MEMORY(error);
        const sdfref_area bounds = roomy_bounds(&fig, margin);
        figure_release(&fig);
        index->shapes[i] = (indexed_shape){bounds, order[i]};
        if (area_is_empty(bounds))
            continue;
        mark_lines(index, i, 0, bounds.x, bounds.width);
        mark_lines(index, i, index->columns, bounds.y, bounds.height);
    }
    free(order);
    return ok;
}

void index_release(shape_index *index) {
    free(index->shapes);
    free(index->bits);
    *index = (shape_index){0};
}

size_t index_find(const shape_index *index, int32_t x, int32_t y, uint32_t *found) {
    const uint64_t *column = index->bits + (size_t)(x / CELL) * index->words;
    const uint64_t *row = index->bits + (size_t)(index->columns + y / CELL) * index->words;
    size_t count = 0;
    for (size_t word = 0; word < index->words; word++)
        for (uint64_t both = column[word] & row[word]; both; both &= both - 1)
            found[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(both);
    return count;
}
