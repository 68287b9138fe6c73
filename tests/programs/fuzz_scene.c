/* libFuzzer: from a scene file, through packing for OpenCL, to pixels. */
#include "opencl/pack.h"
#include "reference/render.h"

#include <sdfref/query.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static packed_scene packed;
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
    scene_pack(scene, &packed, NULL);
    sdfref_scene_destroy(scene);
    return 0;
}
