#include "conform/textures.h"

#include "base/limits.h"
#include "image/image.h"
#include "scene/json.h"

#include <stdlib.h>

const char *const texture_filter_names[] = {"linear", "nearest", "mipmap", NULL};
const char *const texture_wrap_names[] = {"clamp", "repeat", "mirror", NULL};

typedef struct {
    bool straight, flipped;
} texture_form;

/* Straight colour is copied as it is stored, so that it survives under an alpha of 0. */
static bool send_texture(const texture_store *store, size_t id, const sdfref_image *image, texture_form form,
                         sdfref_error *error) {
    sdfref_image copy = {.width = image->width,
                         .height = image->height,
                         .format = store->as_bytes ? SDFREF_RGBA8 : SDFREF_RGBA_F32};
    if (image->width > LIMIT_TEXTURE_SIDE || image->height > LIMIT_TEXTURE_SIDE)
        return BAD_INPUT(error, "the texture is past the limit of %d pixels a side", LIMIT_TEXTURE_SIDE);
    if (!sdfref_image_allocate(&copy, error))
        return false;
    copy.straight = form.straight && !image->straight;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            image_store(&copy, x, form.flipped ? image->height - 1 - y : y,
                        form.straight ? image_load_stored(image, x, y) : image_load(image, x, y));
    json_t *fields = json_pack("{ss sb sI si si ss}", "request", "texture", "straight", form.straight,
                               "texture", (json_int_t)id, "width", copy.width, "height", copy.height,
                               "format", store->as_bytes ? "u8" : "f32");
    const bool ok =
        runner_ask(store->runner, (request){fields, copy.pixels, image_stride(&copy) * (size_t)copy.height},
                   NULL, error);
    sdfref_image_free(&copy);
    return ok;
}

bool texture_store_begin(texture_store *store, sdfref_error *error) {
    store->sent = json_pack("{si}", "none", 0);
    const sdfref_image nothing = {.pixels = (uint8_t[4]){0}, .width = 1, .height = 1};
    return store->sent ? send_texture(store, 0, &nothing, (texture_form){0}, error) : OUT_OF_MEMORY(error);
}

void texture_store_release(texture_store *store) {
    json_decref(store->sent);
    free(store->images);
}

bool texture_store_use(texture_store *store, const sdfref_image *first, size_t count, size_t stride,
                       sdfref_error *error) {
    free(store->images);
    store->images = allocate(count, sizeof *store->images, error);
    store->image_count = store->images ? count : 0;
    store->generation++;
    for (size_t i = 0; i < store->image_count; i++)
        store->images[i] = *(const sdfref_image *)((const char *)first + i * stride);
    return store->images != NULL;
}

/* An adapter's own numbers go to the shader as they are. */
static bool read_pixels(const json_t *value, sdfref_image *image, sdfref_error *error) {
    const json_t *pixels = json_object_get(value, "pixels");
    *image = (sdfref_image){.height = 1, .format = SDFREF_RGBA_F64};
    if (!read_whole(FIELD(value, NULL, "width"), &image->width, error) ||
        !read_whole(FIELD(value, NULL, "height"), &image->height, error))
        return false;
    if (image->width < 1 || image->height < 1 || json_array_size(pixels) != 4 * area_size(image_area(image)))
        return BAD_INPUT(error, "pixels must be a flat list of 4 × width × height numbers");
    return sdfref_image_allocate(image, error) &&
           read_numbers(pixels, KEY(NULL, "pixels"), json_array_size(pixels), image->pixels, error);
}

static bool load_texture(const texture_store *store, const json_t *value, size_t id, texture_form form,
                         sdfref_error *error) {
    const char *file = NULL;
    int32_t index = -1;
    if (!read_string(FIELD(value, NULL, "file"), &file, error) ||
        !read_whole(FIELD(value, NULL, "image"), &index, error))
        return false;
    if (!file && !json_object_get(value, "pixels"))
        return index >= 0 && (size_t)index < store->image_count
                   ? send_texture(store, id, &store->images[index], form, error)
                   : BAD_INPUT(error, "a texture is a paint's `texture`, {file} or {width, height, pixels}");
    sdfref_image image = {0};
    char *path = file ? path_beside(store->beside, file, error) : NULL;
    form.straight = form.straight && file;
    const bool ok =
        (file ? path && sdfref_image_read(&image, path, error) : read_pixels(value, &image, error)) &&
        send_texture(store, id, &image, form, error);
    sdfref_image_free(&image);
    free(path);
    return ok;
}

bool texture_bind(texture_store *store, const json_t *value, bool is_sampler, texture_binding *binding,
                  sdfref_error *error) {
    int32_t straight = 0;
    texture_form form = {0};
    *binding = (texture_binding){0};
    if (!check_keys(value, NULL,
                    NAMES("filter", "wrap", "image", "file", "width", "height", "pixels", "alpha", "flip"), 0,
                    NULL, error) ||
        !read_choice(FIELD(value, NULL, "filter"), texture_filter_names, &binding->filter, error) ||
        !read_choice(FIELD(value, NULL, "wrap"), texture_wrap_names, &binding->wrap, error) ||
        !read_choice(FIELD(value, NULL, "alpha"), NAMES("premultiplied", "straight"), &straight, error) ||
        !read_flag(FIELD(value, NULL, "flip"), &form.flipped, error))
        return false;
    if (is_sampler)
        return true;
    form.straight = straight;
    json_t *identity = json_pack("[Oi]", value, json_object_get(value, "image") ? store->generation : 0);
    char *key = json_dumps(identity, JSON_COMPACT | JSON_SORT_KEYS);
    const size_t next = json_object_size(store->sent);
    const bool ok = (key || OUT_OF_MEMORY(error)) &&
                    (json_object_get(store->sent, key) ||
                     (load_texture(store, value, next, form, error) &&
                      (json_object_set_new(store->sent, key, json_integer((json_int_t)next)) == 0 ||
                       OUT_OF_MEMORY(error))));
    binding->texture = ok ? (uint32_t)whole_of(store->sent, key) : 0;
    json_decref(identity);
    free(key);
    return ok;
}
