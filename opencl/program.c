#include "opencl/program.h"

#include "base/embed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EMBED(kernel_source, KERNEL_SOURCE);

static bool report_build(const connection *link, cl_program program, cl_int status, sdfref_error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, link->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, link->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_set(error, SDFREF_ERROR_DEVICE, "clBuildProgram failed with OpenCL error %d on %s: %s", status,
              link->info.name, log ? log : "");
    free(log);
    return false;
}

/* The group is the largest power of two up to `wanted` that the device allows. */
static bool make_kernel(const connection *link, cl_program program, const char *name, size_t wanted,
                        cl_kernel *kernel, size_t *group, sdfref_error *error) {
    cl_int status;
    size_t limit, item_limits[16];
    *kernel = clCreateKernel(program, name, &status);
    if (!cl_succeeded(status, "clCreateKernel", error) ||
        !CL_CALL(error, clGetKernelWorkGroupInfo, *kernel, link->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                 &limit, NULL) ||
        !CL_CALL(error, clGetDeviceInfo, link->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof item_limits,
                 item_limits, NULL))
        return false;
    *group = wanted;
    while (*group > 1 && (*group > limit || *group > item_limits[0]))
        *group /= 2;
    return true;
}

/* A GPU has too few registers for a block of four rows. Long code compiles sooner for one row than for two,
 * spills less, and fits its cache of instructions better. */
static size_t block_rows(const connection *link, int32_t tier, program_variant variant) {
    if (link->banded)
        return BLOCK;
    const int32_t long_from = variant.dress < DRESS_USUAL  ? TIER_BODIES
                              : variant.modes & MODE_AREAS ? TIER_LAYERS
                                                           : TIER_PAINTS;
    return tier >= long_from ? 1 : 2;
}

/* NVIDIA's compiler takes so many registers that few groups fit at once. These limits, found by trial on an
 * H100 and an H200, spill few that matter. */
static int32_t register_limit(int32_t tier, program_variant variant) {
    enum { TIGHT = 72, MIDDLING = 96, WIDE = 128 };
    if (variant.dress != DRESS_NONE)
        return tier == TIER_PAINTS ? MIDDLING : WIDE;
    if (tier == TIER_CARDS)
        return variant.modes ? MIDDLING : TIGHT;
    return tier == TIER_LAYERS && !variant.modes ? MIDDLING : WIDE;
}

bool program_build(const connection *link, int32_t tier, program_variant variant, const char *more_source,
                   device_program *built, sdfref_error *error) {
    variant.dress = dress_of_tier(tier, variant.dress);
    built->rows = block_rows(link, tier, variant);
    char flags[400];
    snprintf(flags, sizeof flags,
             "-cl-std=CL1.2 -cl-denorms-are-zero -w -DTIER=%d -DDRESS=%d -DMODES=%u -DROWS=%zu -DBANDED=%d",
             tier, variant.dress, variant.modes, built->rows, link->banded);
    if (strstr(link->info.platform, "NVIDIA") && !link->banded)
        append_text(flags, sizeof flags, " -cl-nv-maxrregcount=%d", register_limit(tier, variant));
    const char *sources[] = {kernel_source, more_source};
    cl_int status;
    built->program = clCreateProgramWithSource(link->context, more_source ? 2 : 1, sources, NULL, &status);
    if (!cl_succeeded(status, "clCreateProgramWithSource", error))
        return false;
    status = clBuildProgram(built->program, 1, &link->id, flags, NULL, NULL);
    if (status != CL_SUCCESS)
        return report_build(link, built->program, status, error);
    const size_t tile_items = (size_t)TILE * TILE / BLOCK / built->rows;
    return make_kernel(link, built->program, "prepare_frame", link->banded ? 1 : 256, &built->bin,
                       &built->bin_group, error) &&
           make_kernel(link, built->program, "shade_draws", link->banded ? 1 : tile_items, &built->shade,
                       &built->shade_group, error);
}

bool programs_build(const connection *link, device_program programs[PROGRAM_COUNT], uint32_t tiers,
                    program_variant variant, sdfref_error *error) {
    int32_t missing = 0;
    for (int32_t i = 0; i < TIER_COUNT; i++)
        missing += (tiers >> i & 1) && !programs[program_number(i, variant)].program;
    bool ok = true;
    /* A GPU's compiler takes one core for each program, though NVIDIA's then does most of each in turn. */
#pragma omp parallel for schedule(dynamic) if (missing > 1 && !link->info.cpu)
    for (int32_t i = TIER_ANY; i >= 0; i--) {
        device_program *program = &programs[program_number(i, variant)];
        sdfref_error own_error;
        if (!(tiers >> i & 1) || program->program ||
            program_build(link, i, variant, NULL, program, &own_error))
            continue;
        program_release(program);
#pragma omp critical(building_error)
        ok = FAIL(error, own_error.status, "%s", own_error.message);
    }
    return ok;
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
