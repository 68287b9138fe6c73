/* An open OpenCL device, and the steps of a frame on it. */
#ifndef OPENCL_DEVICE_H
#define OPENCL_DEVICE_H

#include "opencl/pack.h"

#include <sdfref/render.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

typedef struct {
    cl_mem memory;
    size_t size;
} device_buffer;

/* The kernels, compiled for one set of features. */
typedef struct {
    cl_program program;
    cl_kernel bin, shade;
    size_t rows;                   /* of a block */
    size_t bin_group, shade_group; /* work-items */
} device_program;

/* A frame on its way to pinned host memory. */
typedef struct {
    device_buffer drawn;
    cl_mem pinned;
    sdfref_image image;
    cl_event copied;
} frame_slot;

struct sdfref_device {
    sdfref_device_info info;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue, copy_queue;
    bool banded;
    size_t buffer_limit; /* bytes */
    size_t part_limit;   /* bytes for the pixels or the bins of one part of a frame */
    double launch_limit; /* work for one launch, in pixels of a plain card */
    device_program programs[USES_ALL + 1];

    packed_scene scene;
    const device_program *program; /* for that scene; NULL until an upload has succeeded */
    uint64_t textures_digest;
    device_buffer draws, bounds, data, texels, bins, staging;

    frame_slot slots[2];
    uint64_t submitted, collected;
};

#define NO_DEVICE_ADVICE "no OpenCL device: install a GPU driver, or pocl-opencl-icd for the CPU"

/* Turns a call's status into an error. */
bool cl_succeeded(cl_int status, const char *call, sdfref_error *error);
#define CL_CALL(error, function, ...) cl_succeeded(function(__VA_ARGS__), #function, error)

/* Makes the buffer at least `size` bytes, losing its contents if it must grow. */
bool buffer_reserve(const sdfref_device *device, device_buffer *buffer, size_t size, const char *what,
                    sdfref_error *error);
void buffer_release(device_buffer *buffer);

const device_program *program_for(sdfref_device *device, uint32_t uses, sdfref_error *error);
void program_release(device_program *program);

/* A launch for the uploaded scene, with bins for `area`, which is also its window in a packed target. */
launch_data launch_for(const sdfref_device *device, sdfref_area area);
size_t launch_bin_bytes(const launch_data *launch);

/* These only queue the work. */
bool launch_binning(sdfref_device *device, const launch_data *launch, sdfref_error *error);
bool launch_shading(const sdfref_device *device, const launch_data *launch, cl_mem target,
                    sdfref_error *error);

/* For a kernel that takes SHADER_ARGUMENTS. */
bool set_shader_arguments(const sdfref_device *device, cl_kernel kernel, const launch_data *launch,
                          cl_mem target, sdfref_error *error);

void slot_release(const sdfref_device *device, frame_slot *slot);

#endif
