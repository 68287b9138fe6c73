/* A scene's textures. */
#include "base/limits.h"
#include "image/image.h"
#include "scene/model.h"

static uint64_t digest_of(const sdfref_image *image) {
    uint64_t digest =
        (uint64_t)image->width << 32 | (uint64_t)image->height << 8 | image->format << 1 | image->straight;
    const uint32_t *words = image->pixels;
    for (size_t i = 0; i < image_stride(image) / 4 * (size_t)image->height; i++) {
        digest = (digest ^ words[i]) * 0x9E3779B97F4A7C15U;
        digest ^= digest >> 29;
    }
    return digest;
}

bool sdfref_scene_add_texture(sdfref_scene *scene, const sdfref_image *image, size_t *number,
                              sdfref_error *error) {
    if (!image_validate(image, error))
        return false;
    if (image->width > LIMIT_TEXTURE_SIDE || image->height > LIMIT_TEXTURE_SIDE)
        return BAD_INPUT(error, "a texture of %dx%d is past the limit of %d pixels a side", image->width,
                         image->height, LIMIT_TEXTURE_SIDE);
    texture *textures =
        reserve(scene->textures, &scene->texture_capacity, scene->texture_count + 1, sizeof *textures, error);
    if (!textures)
        return false;
    scene->textures = textures;
    sdfref_image copy = {.width = image->width,
                         .height = image->height,
                         .straight = image->straight,
                         .format = format_is_8_bit(image->format) ? SDFREF_RGBA8 : SDFREF_RGBA16};
    if (!sdfref_image_allocate(&copy, error))
        return false;
    image_copy(image, &copy);
    *number = scene->texture_count++;
    textures[*number] = (texture){.image = copy, .digest = digest_of(&copy)};
    return true;
}
