#include "opencl/memory.h"

#include <stdlib.h>

/* Drivers use host memory in place only if it starts on a page. */
enum { PAGE_BYTES = 4096 };

static bool within_limit(const connection *link, size_t size, const char *what, sdfref_error *error) {
    return size <= link->buffer_limit ||
           FAIL(error, SDFREF_ERROR_DEVICE,
                "the %s need %zu MiB, past the limit of %zu MiB for one buffer on %s", what, size >> 20,
                link->buffer_limit >> 20, link->info.name);
}

/* Room to spare saves a growing scene from a new buffer each frame; and none may be empty. */
static size_t roomy(const connection *link, size_t size, bool grows) {
    return (size_t)lesser((double)size * (grows ? 1.25 : 1) + 64, (double)link->buffer_limit);
}

static bool create_buffer(const connection *link, device_buffer *buffer, size_t size, void *in_place,
                          sdfref_error *error) {
    cl_int status;
    buffer->memory = clCreateBuffer(link->context, CL_MEM_READ_WRITE | (in_place ? CL_MEM_USE_HOST_PTR : 0),
                                    size, in_place, &status);
    buffer->size = buffer->memory ? size : 0;
    return cl_succeeded(status, "clCreateBuffer", error);
}

bool buffer_reserve(const connection *link, device_buffer *buffer, size_t size, const char *what,
                    sdfref_error *error) {
    if (buffer->memory && size <= buffer->size)
        return true;
    if (!within_limit(link, size, what, error))
        return false;
    const size_t room = roomy(link, size, buffer->memory != NULL);
    buffer_release(buffer);
    return create_buffer(link, buffer, room, NULL, error);
}

void buffer_release(device_buffer *buffer) {
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    *buffer = (device_buffer){0};
}

static bool pin(const connection *link, pinned_memory *pinned, size_t size, sdfref_error *error) {
    if (link->in_place) {
        pinned->bytes = aligned_alloc(PAGE_BYTES, (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
        expect_dense_use(pinned->bytes, size);
        return pinned->bytes || OUT_OF_MEMORY(error);
    }
    cl_int status;
    pinned->owner =
        clCreateBuffer(link->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, &status);
    if (!cl_succeeded(status, "clCreateBuffer", error))
        return false;
    pinned->bytes = clEnqueueMapBuffer(link->copy_queue, pinned->owner, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                       0, size, 0, NULL, NULL, &status);
    return cl_succeeded(status, "clEnqueueMapBuffer", error);
}

bool pinned_reserve(const connection *link, pinned_memory *pinned, size_t size, const char *what,
                    sdfref_error *error) {
    if (pinned->bytes && size <= pinned->size)
        return true;
    if (!within_limit(link, size, what, error))
        return false;
    const size_t room = roomy(link, size, pinned->bytes != NULL);
    pinned_release(link, pinned);
    const bool ok = pin(link, pinned, room, error);
    if (ok)
        pinned->size = room;
    else
        pinned_release(link, pinned);
    return ok;
}

void pinned_release(const connection *link, pinned_memory *pinned) {
    if (pinned->bytes)
        connection_drain(link);
    if (pinned->owner && pinned->bytes) {
        clEnqueueUnmapMemObject(link->copy_queue, pinned->owner, pinned->bytes, 0, NULL, NULL);
        clFinish(link->copy_queue);
    }
    if (pinned->owner)
        clReleaseMemObject(pinned->owner);
    else
        free(pinned->bytes);
    *pinned = (pinned_memory){0};
}

bool mirror_reserve(const connection *link, mirror *both, size_t size, const char *what,
                    sdfref_error *error) {
    if (both->device.memory && size <= both->device.size)
        return true;
    buffer_release(&both->device);
    return pinned_reserve(link, &both->host, size, what, error) &&
           create_buffer(link, &both->device, both->host.size, link->in_place ? both->host.bytes : NULL,
                         error);
}

/* OpenCL allows a write from a buffer's own host memory, as the way to say that it has changed. */
bool mirror_send(const connection *link, const mirror *both, size_t from, size_t to, sdfref_error *error) {
    return from >= to || CL_CALL(error, clEnqueueWriteBuffer, link->queue, both->device.memory, CL_FALSE,
                                 from, to - from, both->host.bytes + from, 0, NULL, NULL);
}

void mirror_release(const connection *link, mirror *both) {
    buffer_release(&both->device);
    pinned_release(link, &both->host);
}
