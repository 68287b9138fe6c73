/* Buffers, and putting a scene in them. */
#include "opencl/device.h"

#include <stdlib.h>

void buffer_release(device_buffer *buffer) {
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    *buffer = (device_buffer){0};
}

bool buffer_reserve(const sdfref_device *device, device_buffer *buffer, size_t size, const char *what,
                    sdfref_error *error) {
    if (buffer->memory && size <= buffer->size)
        return true;
    if (size > device->buffer_limit)
        return FAIL(error, SDFREF_ERROR_DEVICE,
                    "the %s need %zu MiB, past the limit of %zu MiB for one buffer on %s", what, size >> 20,
                    device->buffer_limit >> 20, device->info.name);
    /* Room to spare saves a growing scene from a new buffer each frame; and none may be empty. */
    const size_t roomy =
        (size_t)lesser((double)size * (buffer->memory ? 1.25 : 1) + 64, (double)device->buffer_limit);
    buffer_release(buffer);
    cl_int status;
    buffer->memory = clCreateBuffer(device->context, CL_MEM_READ_WRITE, roomy, NULL, &status);
    buffer->size = roomy;
    return cl_succeeded(status, "clCreateBuffer", error);
}

static bool write_at(const sdfref_device *device, const device_buffer *buffer, size_t offset,
                     const void *bytes, size_t size, sdfref_error *error) {
    return size == 0 || CL_CALL(error, clEnqueueWriteBuffer, device->queue, buffer->memory, CL_TRUE, offset,
                                size, bytes, 0, NULL, NULL);
}

static bool send_all(const sdfref_device *device, device_buffer *buffer, const void *bytes, size_t size,
                     sdfref_error *error) {
    return buffer_reserve(device, buffer, size, "shapes", error) &&
           write_at(device, buffer, 0, bytes, size, error);
}

static bool send_textures(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    uint64_t digest = 1;
    for (size_t i = 0; i < scene->texture_count; i++)
        for (int32_t y = 0; y < scene->textures[i].image.height; y++)
            digest = (digest ^ digest >> 31 ^ scene->textures[i].row_digests[y]) * 0xD6E8FEB86659FD93U;
    if (digest == device->textures_digest)
        return true;
    device->textures_digest = 0;
    static const uint32_t slack[TEXEL_SLACK];
    const size_t word = sizeof(uint32_t);
    size_t *offsets = texture_offsets(scene, error);
    const size_t end = offsets ? offsets[scene->texture_count] : 0;
    bool ok = offsets &&
              (end < INT32_MAX ||
               FAIL(error, SDFREF_ERROR_DEVICE, "the textures are past the limit of 8 GiB for OpenCL")) &&
              buffer_reserve(device, &device->texels, end * word + sizeof slack, "textures", error) &&
              write_at(device, &device->texels, 0, slack, sizeof slack, error) &&
              write_at(device, &device->texels, end * word, slack, sizeof slack, error);
    for (size_t i = 0; ok && i < scene->texture_count; i++)
        ok = write_at(device, &device->texels, offsets[i] * word, scene->textures[i].image.pixels,
                      (offsets[i + 1] - offsets[i]) * word, error);
    free(offsets);
    device->textures_digest = ok ? digest : 0;
    return ok;
}

bool sdfref_device_upload(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    packed_scene *packed = &device->scene;
    device->program = NULL;
    if (scene_pack(scene, packed, error) && send_textures(device, scene, error) &&
        send_all(device, &device->draws, packed->draws, packed->draw_count * sizeof(draw_data), error) &&
        send_all(device, &device->bounds, packed->bounds, (size_t)packed->line_words * 32 * sizeof(ushort4),
                 error) &&
        send_all(device, &device->data, packed->data, packed->data_count * sizeof(float4), error))
        device->program = program_for(device, packed->uses, error);
    return device->program != NULL;
}
