/* A scene's textures, one after another in a single buffer. */
#ifndef OPENCL_TEXTURES_H
#define OPENCL_TEXTURES_H

#include "opencl/memory.h"
#include "scene/model.h"

/* A row of texels as it was sent: where it starts, in words, and its digest. */
typedef struct {
    uint64_t offset, digest;
} sent_row;

typedef struct {
    device_buffer texels;
    size_t *offsets; /* where each texture starts, in words; the entry after the last is their end */
    sent_row *rows;  /* of all the textures, in order */
    size_t offset_capacity, row_count, row_capacity;
    size_t end;          /* of the texels that were sent */
    uint64_t bytes_sent; /* ever */
} device_textures;

/* Sends the rows that the device does not hold already, whichever scene those came from. */
bool textures_send(const connection *link, device_textures *held, const sdfref_scene *scene,
                   sdfref_error *error);
void textures_release(device_textures *held);

#endif
