/* libFuzzer: from a scene file, through packing for OpenCL, to pixels. */
#include "base/limits.h"
#include "opencl/pack.h"
#include "reference/render.h"

#include <ctype.h>
#include <sdfref/query.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Few changes of bytes leave valid JSON, so most mutations put an extreme in a number's place instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const char *const extremes[] = {"0",    "1",    "-1",    "0.5",    "0.3", "45",  "-40",
                                           "1e-5", "1e-9", "1e-40", "1e-320", "1e3", "1e7", "-1e7"};
    const char *number = extremes[seed / 4 % COUNT(extremes)];
    size_t from = size ? seed / 64 % size : 0;
    while (from < size && !isdigit(data[from]))
        from++;
    while (from > 0 && strchr("0123456789.-", data[from - 1]))
        from--;
    size_t to = from;
    while (to < size && strchr("0123456789.e-", data[to]))
        to++;
    const size_t length = strlen(number), new_size = size - (to - from) + length;
    if (seed % 4 == 0 || from == to || new_size > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + from + length, data + to, size - to);
    memcpy(data + from, number, length); // NOLINT(bugprone-not-null-terminated-result): these are bytes.
    return new_size;
}

static void pack_each_shape(const sdfref_scene *scene) {
    static arc_rules rules;
    static draw_data draws[LIMIT_SHADOWS + 1];
    if (!rules.ready)
        arc_rules_prepare(&rules);
    size_t *texture_offsets = allocate(scene->texture_count + 1, sizeof *texture_offsets, NULL);
    packer pack = packer_for(scene, texture_offsets, &rules);
    pack.draws = draws;
    for (size_t i = 0; texture_offsets && pack.ok && i < scene->shape_count; i++) {
        pack.draw_count = pack.data_count = 0;
        pack_shape(&pack, &scene->shapes[i]);
    }
    free(pack.data);
    free(texture_offsets);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Textures come only from the corpus's own folder. */
    sdfref_scene *scene = memmem(data, size, "\"/", 2) || memmem(data, size, "..", 2)
                              ? NULL
                              : sdfref_scene_parse((const char *)data, size, "scenes", &(sdfref_error){0});
    if (!scene)
        return 0;
    double values[4 * 6 * 6];
    const sdfref_image image = {.pixels = values,
                                .width = lesser_int(scene->frame.width, 6),
                                .height = lesser_int(scene->frame.height, 6),
                                .format = SDFREF_RGBA_F64};
    if (!render_part(scene, (scene->frame.width - image.width) / 4, (scene->frame.height - image.height) / 4,
                     &image, NULL))
        abort();
    for (int32_t i = 0; i < 4 * image.width * image.height; i++)
        if (!(values[i] >= 0 && values[i] <= 1 + 1e-9))
            abort();
    sdfref_hit_test(scene, 9, 9, &(size_t){0});
    if (kernels_support(scene->options, NULL))
        pack_each_shape(scene);
    sdfref_scene_destroy(scene);
    return 0;
}
