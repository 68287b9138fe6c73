/* Engines that run kernels on a scene that is already on the device. A GPU draws batches of frames into
 * targets that together pass its cache; a CPU draws one frame at a time into host memory. */
#include "base/embed.h"
#include "bench/engine.h"

#include <stdlib.h>

EMBED(baseline_source, "bench/baselines.cl");

enum { GPU_BATCH = 32, MOST_TARGETS = 8, CACHE_MIB = 256, FILL_GROUP = 128 };

typedef struct {
    launch_data launch;
    sdfref_surface *targets[MOST_TARGETS];
    size_t target_count, drawn;
    device_program program;
    cl_kernel baseline;
} kernel_state;

static size_t frame_bytes(const launch_data *launch) {
    return (size_t)launch->stride * (size_t)launch->window.w * 4;
}

static bool open_kernels(session *s, sdfref_error *error) {
    kernel_state *k = s->state = allocate(1, sizeof *k, error);
    if (!k || !sdfref_device_upload(s->device, s->scene, error))
        return false;
    const packed_scene *packed = &s->device->scene;
    k->launch = launch_for(s->device, s->scene->frame);
    const size_t bytes = frame_bytes(&k->launch);
    s->batch = s->device->link.info.gpu ? GPU_BATCH : 1;
    s->bytes =
        (double)(bytes + launch_bin_bytes(&k->launch) +
                 packed->draw_count * (sizeof(draw_data) + sizeof(ushort4)) +
                 packed->data_count * sizeof(float4) + (packed->table_count ? packed->tables.size : 0));
    k->target_count =
        s->device->link.info.gpu
            ? (size_t)lesser((double)((size_t)CACHE_MIB << 20) / (double)bytes + 1, MOST_TARGETS)
            : 1;
    bool ok = launch_binning(s->device, &k->launch, error);
    for (size_t i = 0; ok && i < k->target_count; i++)
        ok = (k->targets[i] = sdfref_surface_create(s->device, s->frame.width, s->frame.height, SDFREF_RGBA8,
                                                    error)) != NULL;
    return ok;
}

static void close_kernels(session *s) {
    kernel_state *k = s->state;
    for (size_t i = 0; k && i < k->target_count; i++)
        sdfref_surface_destroy(k->targets[i]);
    if (k && k->baseline)
        clReleaseKernel(k->baseline);
    if (k)
        program_release(&k->program);
    free(k);
}

static cl_mem buffer_of(const sdfref_surface *target) { return sdfref_surface_describe(target).buffer; }

typedef bool frame_step(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error);

static bool draw_batch(session *s, frame_step *step, sdfref_error *error) {
    kernel_state *k = s->state;
    bool ok = true;
    for (int32_t i = 0; ok && i < s->batch; i++)
        ok = step(s, k, k->targets[++k->drawn % k->target_count], error);
    return ok && sdfref_device_finish(s->device, error);
}

static bool read_target(session *s, sdfref_error *error) {
    const kernel_state *k = s->state;
    return sdfref_surface_read(k->targets[k->drawn % k->target_count], &s->frame, error);
}

static bool bin(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error) {
    (void)target;
    return launch_binning(s->device, &k->launch, error);
}

static bool shade(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error) {
    return launch_shading(s->device, &k->launch, buffer_of(target), error);
}

static bool bin_and_shade(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error) {
    (void)s;
    (void)k;
    return sdfref_surface_draw(target, NULL, error);
}

static bool draw_bins(session *s, sdfref_error *error) { return draw_batch(s, bin, error); }
static bool draw_shading(session *s, sdfref_error *error) { return draw_batch(s, shade, error); }

static bool draw_frames(session *s, sdfref_error *error) {
    return s->device->link.info.gpu ? draw_batch(s, bin_and_shade, error)
                                    : sdfref_device_draw(s->device, &s->frame, NULL, error);
}

static bool fetch_frame(session *s, sdfref_error *error) {
    return !s->device->link.info.gpu || read_target(s, error);
}

static bool open_baseline(session *s, const char *name, int32_t tier, sdfref_error *error) {
    kernel_state *k = s->state;
    if (!program_build(&s->device->link, tier, s->device->plan.variant, baseline_source, &k->program, error))
        return false;
    cl_int status;
    k->baseline = clCreateKernel(k->program.program, name, &status);
    return cl_succeeded(status, "clCreateKernel", error);
}

static bool fill(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error) {
    const size_t group = (size_t)lesser((double)k->program.bin_group, FILL_GROUP);
    const size_t items = s->device->link.banded ? (size_t)(s->frame.height + TILE - 1) / TILE
                                                : (frame_bytes(&k->launch) / 64 + group) / group * group;
    return CL_CALL(error, clSetKernelArg, k->baseline, 0, sizeof k->launch, &k->launch) &&
           CL_CALL(error, clSetKernelArg, k->baseline, 1, sizeof(cl_mem),
                   (const cl_mem[]){buffer_of(target)}) &&
           CL_CALL(error, clEnqueueNDRangeKernel, s->device->link.queue, k->baseline, 1, NULL, &items, &group,
                   0, NULL, NULL);
}

static bool open_floor(session *s, sdfref_error *error) {
    const bool ok = open_kernels(s, error) && open_baseline(s, "fill_frame", TIER_CARDS, error);
    s->bytes = 0;
    return ok;
}

static bool draw_floor(session *s, sdfref_error *error) { return draw_batch(s, fill, error); }

static bool shade_everything(session *s, const kernel_state *k, sdfref_surface *target, sdfref_error *error) {
    const size_t rows = k->program.rows, group[] = {k->program.bin_group > 32 ? 32 : 1, 1};
    const size_t item_blocks = s->device->link.banded ? TILE / BLOCK : 1;
    const size_t items[] = {((size_t)k->launch.stride / BLOCK + 31) / 32 * 32 / item_blocks,
                            ((size_t)s->frame.height + rows - 1) / rows};
    return set_shader_arguments(s->device, k->baseline, &k->launch, buffer_of(target), error) &&
           CL_CALL(error, clEnqueueNDRangeKernel, s->device->link.queue, k->baseline, 2, NULL, items, group,
                   0, NULL, NULL);
}

/* This is one launch, which a GPU with a display must finish within two seconds. */
static bool open_naive(session *s, sdfref_error *error) {
    if (!open_kernels(s, error))
        return false;
    const sdfref_device *device = s->device;
    const double work = (double)device->scene.draw_count * (double)area_size(s->scene->frame) *
                        (s->scene->totals.shadow_strength ? 8 : 1);
    const double seconds = work / ((device->link.info.gpu ? 8e9 : 2e9) * device->link.info.compute_units);
    s->batch = 1;
    s->bytes = 0;
    return is_quick_enough(seconds, error) &&
           (!device->link.info.gpu || seconds < 1.5 || SKIP(error, "one launch would take seconds")) &&
           open_baseline(s, "shade_everything", highest_tier(&device->scene), error);
}

static bool draw_naive(session *s, sdfref_error *error) { return draw_batch(s, shade_everything, error); }

const engine opencl_engine = {"opencl",
                              " cards small overdraw million shadows desktop cards-10x ",
                              PICTURE_CHECKED,
                              true,
                              NULL,
                              open_kernels,
                              draw_frames,
                              fetch_frame,
                              close_kernels};
const engine exact_engine = {"exact",      " cards ",   PICTURE_CHECKED, true,         "exact",
                             open_kernels, draw_frames, fetch_frame,     close_kernels};
const engine floor_engine = {"floor",    NULL,       PICTURE_NONE, true,         NULL,
                             open_floor, draw_floor, NULL,         close_kernels};
const engine naive_engine = {"naive",    NULL,       PICTURE_CHECKED, true,         NULL,
                             open_naive, draw_naive, read_target,     close_kernels};
const engine binning_engine = {"binning",    NULL,      PICTURE_NONE, true,         NULL,
                               open_kernels, draw_bins, NULL,         close_kernels};
const engine shading_engine = {"shading",    " cards ",    PICTURE_CHECKED, true,         NULL,
                               open_kernels, draw_shading, read_target,     close_kernels};
