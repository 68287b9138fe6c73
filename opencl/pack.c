#include "opencl/pack.h"

#include "image/image.h"

#include <stdlib.h>
#include <string.h>

bool kernels_support(options set, sdfref_error *error) {
    /* For each option, how many of its first values the kernels draw. */
    static const options drawn = {{.ramp = RAMP_OUTSIDE + 1,
                                   .ramp_where = WHERE_ROUNDED + 1,
                                   .quad_outset = QUAD_1 + 1,
                                   .distance = DISTANCE_QUADRANT + 1,
                                   .radius_fit = FIT_HALF_SIDE + 1,
                                   .inner_radius = INNER_SAME + 1,
                                   .border_combine = COMBINE_STRAIGHT_MIX + 1,
                                   .interpolation = INTERPOLATE_STRAIGHT + 1,
                                   .gradient_ease = EASE_NONE + 1,
                                   .gradient_clamp = GRADIENT_UNCLAMPED + 1,
                                   .shadow_model = SHADOW_GAUSSIAN + 1,
                                   .blend_space = BLEND_LINEAR + 1,
                                   .target = TARGET_FLOAT + 1,
                                   .scope = SCOPE_RECTS + 1}};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (set.values[i] >= drawn.values[i])
            return FAIL(error, SDFREF_ERROR_UNSUPPORTED,
                        "OpenCL does not draw %s=%s; only the reference does", option_table[i].name,
                        option_table[i].values[set.values[i]]);
    return true;
}

size_t *texture_offsets(const sdfref_scene *scene, sdfref_error *error) {
    size_t *offsets = allocate(scene->texture_count + 1, sizeof *offsets, error);
    if (!offsets)
        return NULL;
    offsets[0] = TEXEL_SLACK;
    for (size_t i = 0; i < scene->texture_count; i++) {
        const sdfref_image *image = &scene->textures[i].image;
        offsets[i + 1] =
            offsets[i] + area_size(image_area(image)) * format_bytes(image->format) / sizeof(uint32_t);
    }
    return offsets;
}

uint32_t pack_records(packer *pack, const void *records, size_t size) {
    packed_scene *out = pack->out;
    const size_t offset = out->data_count, end = offset + size / sizeof(float4);
    pack->ok = pack->ok && (end <= INT32_MAX ||
                            FAIL(pack->error, SDFREF_ERROR_DEVICE, "the packed scene is past 32 GiB"));
    float4 *data = pack->ok ? reserve(out->data, &out->data_capacity, end, sizeof *data, pack->error) : NULL;
    pack->ok = data != NULL;
    if (!data)
        return 0;
    memcpy(data + offset, records, size);
    out->data = data;
    out->data_count = end;
    return (uint32_t)offset;
}

static ushort4 box_record(pixel_box box) {
    return (ushort4){(uint16_t)box.side[0], (uint16_t)box.side[1], (uint16_t)box.side[2],
                     (uint16_t)box.side[3]};
}

void pack_draw(packer *pack, draw_data draw, pixel_box bounds, pixel_box core, double work) {
    packed_scene *out = pack->out;
    draw_data *draws =
        pack->ok ? reserve(out->draws, &out->draw_capacity, out->draw_count + 1, sizeof draw, pack->error)
                 : NULL;
    pack->ok = draws != NULL;
    if (!draws)
        return;
    draw.bounds = box_record(bounds);
    draw.core = box_record(core);
    draw.flags |= (uint32_t)core.notch << NOTCH_SHIFT;
    out->draws = draws;
    draws[out->draw_count++] = draw;

    const int32_t first_row = bounds.side[1] / TILE, end_row = (bounds.side[3] + TILE - 1) / TILE;
    const int32_t columns = (bounds.side[2] + TILE - 1) / TILE - bounds.side[0] / TILE;
    out->tile_visits += columns * (end_row - first_row);
    /* Only the changes are noted here; list_bounds sums them. */
    out->row_work[first_row] += work * columns * TILE * TILE;
    out->row_work[end_row] -= work * columns * TILE * TILE;
}

static bool list_bounds(packed_scene *out, sdfref_error *error) {
    for (size_t row = 1; row < COUNT(out->row_work); row++)
        out->row_work[row] += out->row_work[row - 1];
    /* An odd number of chunks keeps the lines from sharing cache sets. */
    const size_t chunk = (size_t)32 * BIN_CHUNK_WORDS,
                 padded = ((out->draw_count + chunk - 1) / chunk | 1) * chunk;
    ushort4 *bounds = reserve(out->bounds, &out->bounds_capacity, padded, sizeof *bounds, error);
    if (!bounds)
        return false;
    out->bounds = bounds;
    out->line_words = (uint32_t)(padded / 32);
    for (size_t i = 0; i < padded; i++)
        bounds[i] = i < out->draw_count ? out->draws[i].bounds : (ushort4){0};
    return true;
}

static void add_shape(packer *pack, const sdfref_shape *shape) {
    packed_scene *out = pack->out;
    const uint32_t used = out->uses;
    const size_t first = out->draw_count;
    out->uses = 0;
    pack_shape(pack, shape);
    for (size_t i = first; (out->uses & USES_GENERAL) && i < out->draw_count; i++)
        out->first_slow_row = lesser_int(out->first_slow_row, out->draws[i].bounds.y / TILE);
    out->uses |= used;
}

bool scene_pack(const sdfref_scene *scene, packed_scene *out, sdfref_error *error) {
    if (!kernels_support(scene->options, error))
        return false;
    out->draw_count = out->data_count = 0;
    out->frame = scene->frame;
    out->linear_light = scene->options.blend_space == BLEND_LINEAR;
    out->uses = out->linear_light ? USES_ALL : 0;
    out->tile_visits = 0;
    out->first_slow_row = INT32_MAX;
    memset(out->row_work, 0, sizeof out->row_work);

    size_t count = 0;
    uint32_t *order = scene_order(scene, &count, error);
    size_t *offsets = order ? texture_offsets(scene, error) : NULL;
    packer pack = {scene, out, offsets, tail_sigmas(scene), error, offsets != NULL};
    out->background = pack_color(&pack, scene->background, 1);
    while (pack.ok && count-- > 0)
        if (shape_opacity(&scene->shapes[order[count]]) > 0)
            add_shape(&pack, &scene->shapes[order[count]]);
    free(order);
    free(offsets);
    return pack.ok && list_bounds(out, error);
}

void packed_release(packed_scene *packed) {
    free(packed->draws);
    free(packed->bounds);
    free(packed->data);
}
