/* Memory on a device, and host memory that it reaches quickly. */
#ifndef OPENCL_MEMORY_H
#define OPENCL_MEMORY_H

#include "opencl/connection.h"

typedef struct {
    cl_mem memory;
    size_t size;
} device_buffer;

/* Host memory that a GPU reads and writes without a copy in between. A CPU device gets plain memory. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    cl_mem owner; /* NULL for plain memory */
} pinned_memory;

/* The host writes one side and sends parts of it to the other. On a CPU device they are the same memory. */
typedef struct {
    pinned_memory host;
    device_buffer device;
} mirror;

/* Each makes room for at least `size` bytes, losing the contents if it must grow. `what` names them. */
bool buffer_reserve(const connection *link, device_buffer *buffer, size_t size, const char *what,
                    sdfref_error *error);
bool pinned_reserve(const connection *link, pinned_memory *pinned, size_t size, const char *what,
                    sdfref_error *error);
bool mirror_reserve(const connection *link, mirror *both, size_t size, const char *what, sdfref_error *error);

/* Only queues the copy: the host's side must stay as it is until the queue has finished. */
bool mirror_send(const connection *link, const mirror *both, size_t from, size_t to, sdfref_error *error);

void buffer_release(device_buffer *buffer);
void pinned_release(const connection *link, pinned_memory *pinned);
void mirror_release(const connection *link, mirror *both);

#endif
