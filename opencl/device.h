/* An open OpenCL device: its programs, the scene that it holds, and the memory of its frames. */
#ifndef OPENCL_DEVICE_H
#define OPENCL_DEVICE_H

#include "opencl/program.h"
#include "opencl/textures.h"
#include "opencl/tiers.h"

/* A frame of a stream, on its way to pinned host memory. */
typedef struct {
    device_buffer drawn;
    pinned_memory pinned;
    sdfref_image image;
    cl_event copied;
} frame_slot;

struct sdfref_device {
    connection link;
    device_program programs[PROGRAM_COUNT];

    bool draws_one_frame; /* so it compiles as little as it can; see plan_for_one_frame */
    bool has_scene;       /* false until an upload has succeeded */
    packed_scene scene;
    tier_plan plan;
    device_textures textures;

    device_buffer bins, staging;
    pinned_memory landing; /* where pixels arrive on their way to ordinary host memory */
    pinned_memory *lent;   /* by sdfref_device_allocate_image */
    size_t lent_count, lent_capacity;

    frame_slot slots[2];
    uint64_t submitted, collected;
};

/* The lent memory that holds `pixels`, or NULL. */
pinned_memory *device_lender_of(const sdfref_device *device, const void *pixels);

/* Everything but the programs and the connection. */
void device_release_memory(sdfref_device *device);

#endif
