/* Compiles the kernels, once for each set of features that a device meets. */
#include "base/embed.h"
#include "opencl/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EMBED(kernel_source, KERNEL_SOURCE);

static bool report_build(const sdfref_device *device, cl_program program, cl_int status,
                         sdfref_error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_set(error, SDFREF_ERROR_DEVICE, "clBuildProgram failed with OpenCL error %d on %s: %s", status,
              device->info.name, log ? log : "");
    free(log);
    return false;
}

/* The group is the largest power of two up to `wanted` that the device allows. */
static bool make_kernel(const sdfref_device *device, cl_program program, const char *name, size_t wanted,
                        cl_kernel *kernel, size_t *group, sdfref_error *error) {
    cl_int status;
    size_t limit, item_limits[16];
    *kernel = clCreateKernel(program, name, &status);
    if (!cl_succeeded(status, "clCreateKernel", error) ||
        !CL_CALL(error, clGetKernelWorkGroupInfo, *kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                 sizeof limit, &limit, NULL) ||
        !CL_CALL(error, clGetDeviceInfo, device->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof item_limits,
                 item_limits, NULL))
        return false;
    *group = wanted;
    while (*group > 1 && (*group > limit || *group > item_limits[0]))
        *group /= 2;
    return true;
}

/* NVIDIA's compiler takes so many registers that few groups fit at once. These limits spill none that matter.
 */
static const char *register_limit(const sdfref_device *device, uint32_t uses) {
    if (!strstr(device->info.platform, "NVIDIA") || (uses & USES_GENERAL) || device->banded)
        return "";
    if (uses & USES_BODY)
        return "-cl-nv-maxrregcount=168";
    if (uses & USES_RAMPS)
        return "-cl-nv-maxrregcount=128";
    return uses & USES_SHADOW ? "-cl-nv-maxrregcount=96" : "-cl-nv-maxrregcount=72";
}

static bool build(const sdfref_device *device, uint32_t uses, device_program *built, sdfref_error *error) {
    /* A GPU has too few registers for a block of four rows. */
    built->rows = device->banded ? 4 : 2;
    char flags[400];
    snprintf(flags, sizeof flags,
             "-cl-std=CL1.2 -cl-denorms-are-zero -w -DFEATURES=%u -DROWS=%zu -DBANDED=%d %s", uses,
             built->rows, device->banded, register_limit(device, uses));
    const char *source = kernel_source;
    cl_int status;
    built->program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (!cl_succeeded(status, "clCreateProgramWithSource", error))
        return false;
    status = clBuildProgram(built->program, 1, &device->id, flags, NULL, NULL);
    if (status != CL_SUCCESS)
        return report_build(device, built->program, status, error);
    const size_t tile_items = (size_t)TILE * TILE / BLOCK / built->rows;
    return make_kernel(device, built->program, "bin_draws", device->banded ? 1 : 128, &built->bin,
                       &built->bin_group, error) &&
           make_kernel(device, built->program, "shade_draws", device->banded ? 1 : tile_items, &built->shade,
                       &built->shade_group, error);
}

/* Each program takes seconds to compile, so a costly feature brings the cheap ones with it. */
static uint32_t rounded_up(const sdfref_device *device, uint32_t uses) {
    uses |= uses & USES_BODY ? USES_SHADOW | USES_SHEETS : 0;
    uses |= uses & (USES_SHADOW | USES_RAMPS) ? USES_TRIM : 0;
    return device->banded ? uses | USES_SHEETS : uses;
}

const device_program *program_for(sdfref_device *device, uint32_t uses, sdfref_error *error) {
    uses = rounded_up(device, uses);
    device_program *program = &device->programs[uses];
    if (program->program || build(device, uses, program, error))
        return program;
    program_release(program);
    return NULL;
}

void program_release(device_program *program) {
    if (program->bin)
        clReleaseKernel(program->bin);
    if (program->shade)
        clReleaseKernel(program->shade);
    if (program->program)
        clReleaseProgram(program->program);
    *program = (device_program){0};
}
