/* The pictures that draws name, each sent to the runner once. */
#ifndef CONFORM_TEXTURES_H
#define CONFORM_TEXTURES_H

#include "conform/runner.h"

#include <sdfref/image.h>

/* In the order in which runners number them. */
extern const char *const texture_filter_names[], *const texture_wrap_names[];

/* Texture 0 is one transparent texel. */
typedef struct {
    uint32_t texture;
    int32_t filter, wrap;
} texture_binding;

typedef struct {
    runner *runner;
    bool as_bytes;      /* as a renderer holds them, in place of floats */
    const char *beside; /* the file from which paths start */
    json_t *sent;
    sdfref_image *images; /* views of what {image: N} means */
    size_t image_count;
    int32_t generation; /* of those images */
} texture_store;

bool texture_store_begin(texture_store *store, sdfref_error *error);
void texture_store_release(texture_store *store);

/* `first` is the first of `count` images, which lie `stride` bytes apart. Their pixels must outlast the
 * draws. */
bool texture_store_use(texture_store *store, const sdfref_image *first, size_t count, size_t stride,
                       sdfref_error *error);

/* `value` is what docs/adapters.md describes. A sampler's has no picture. */
bool texture_bind(texture_store *store, const json_t *value, bool is_sampler, texture_binding *binding,
                  sdfref_error *error);

#endif
