/* libFuzzer: from a .npy file to a verdict, and to a texture. */
#include "image/image.h"

#include <sdfref/sdfref.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_image(const sdfref_image *image) {
    sdfref_scene *scene =
        sdfref_scene_create(&(sdfref_scene_params){.width = image->width, .height = image->height}, NULL);
    sdfref_image_paint paint = {0};
    const sdfref_shape shape = {.geometry = {.rect = {0.5, 0.5, 5, 5, SDFREF_RADII(2)}},
                                .fill = {.type = SDFREF_PAINT_IMAGE, .image = &paint}};
    if (!scene || !sdfref_scene_add_texture(scene, image, &paint.texture, NULL) ||
        !sdfref_scene_add(scene, &shape, NULL))
        abort();
    sdfref_verdict *verdict = sdfref_compare(
        scene, image, &(sdfref_compare_params){.skip_diagnosis = image->width * image->height > 16}, NULL);
    char *json = verdict ? sdfref_verdict_json(verdict, NULL) : NULL;
    if (!json)
        abort();
    free(json);
    sdfref_verdict_destroy(verdict);
    sdfref_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const file_bytes bytes = {calloc(size + 1, 1), size};
    sdfref_image image = {0};
    if (bytes.data && memcpy(bytes.data, data, size) && npy_decode(&bytes, &image, &(sdfref_error){0}))
        use_image(&image);
    sdfref_image_free(&image);
    free(bytes.data);
    return 0;
}
