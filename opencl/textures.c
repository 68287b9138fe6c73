#include "opencl/textures.h"

#include "image/image.h"
#include "kernels/layout.h"

#include <stdlib.h>

static size_t row_words(const sdfref_image *image) { return image_stride(image) / sizeof(uint32_t); }

static bool write_words(const connection *link, device_textures *held, size_t offset, const void *words,
                        size_t count, sdfref_error *error) {
    held->bytes_sent += count * sizeof(uint32_t);
    return CL_CALL(error, clEnqueueWriteBuffer, link->queue, held->texels.memory, CL_TRUE,
                   offset * sizeof(uint32_t), count * sizeof(uint32_t), words, 0, NULL, NULL);
}

/* Sets the offsets, and makes room for the texels and for the notes on `*row_count` rows. */
static bool lay_out(const connection *link, device_textures *held, const sdfref_scene *scene,
                    size_t *row_count, sdfref_error *error) {
    size_t *offsets =
        reserve(held->offsets, &held->offset_capacity, scene->texture_count + 1, sizeof *offsets, error);
    if (!offsets)
        return false;
    held->offsets = offsets;
    offsets[0] = TEXEL_SLACK;
    for (size_t i = 0; i < scene->texture_count; i++) {
        const sdfref_image *image = &scene->textures[i].image;
        offsets[i + 1] = offsets[i] + row_words(image) * (size_t)image->height;
        *row_count += (size_t)image->height;
    }
    const size_t words = offsets[scene->texture_count] + TEXEL_SLACK;
    if (words > INT32_MAX)
        return FAIL(error, SDFREF_ERROR_DEVICE, "the textures are past the limit of 8 GiB for OpenCL");
    sent_row *rows = reserve(held->rows, &held->row_capacity, *row_count, sizeof *rows, error);
    if (!rows)
        return false;
    held->rows = rows;
    if (words * sizeof(uint32_t) > held->texels.size)
        held->row_count = held->end = 0;
    return buffer_reserve(link, &held->texels, words * sizeof(uint32_t), "textures", error);
}

/* Each run of changed rows is one write. The texture's first row is row `first_row` of them all. */
static bool send_changed_rows(const connection *link, device_textures *held, const texture *source,
                              size_t offset, size_t first_row, sdfref_error *error) {
    const size_t pitch = row_words(&source->image), height = (size_t)source->image.height;
    const uint32_t *words = source->image.pixels;
    for (size_t y = 0; y < height; y++) {
        const size_t start = y;
        for (; y < height; y++) {
            const sent_row now = {offset + y * pitch, source->row_digests[y]};
            sent_row *row = &held->rows[first_row + y];
            if (first_row + y < held->row_count && row->offset == now.offset && row->digest == now.digest)
                break;
            *row = now;
        }
        if (y > start && !write_words(link, held, offset + start * pitch, words + start * pitch,
                                      (y - start) * pitch, error))
            return false;
    }
    return true;
}

bool textures_send(const connection *link, device_textures *held, const sdfref_scene *scene,
                   sdfref_error *error) {
    static const uint32_t slack[TEXEL_SLACK];
    size_t row_count = 0;
    bool ok = lay_out(link, held, scene, &row_count, error);
    for (size_t i = 0, first_row = 0; ok && i < scene->texture_count; i++) {
        ok = send_changed_rows(link, held, &scene->textures[i], held->offsets[i], first_row, error);
        first_row += (size_t)scene->textures[i].image.height;
    }
    const size_t end = ok ? held->offsets[scene->texture_count] : 0;
    ok = ok && (end == held->end || (write_words(link, held, 0, slack, TEXEL_SLACK, error) &&
                                     write_words(link, held, end, slack, TEXEL_SLACK, error)));
    held->row_count = ok ? row_count : 0;
    held->end = ok ? end : 0;
    return ok;
}

void textures_release(device_textures *held) {
    buffer_release(&held->texels);
    free(held->offsets);
    free(held->rows);
    *held = (device_textures){0};
}
