/* Queues the two kernels of a frame. */
#include "opencl/device.h"

static int32_t tiles_between(int32_t from, int32_t to) { return (to + TILE - 1) / TILE - from / TILE; }

/* A scan should find many draws, but seldom more than a batch. */
static uint32_t scan_words(const packed_scene *scene) {
    const double tiles = (double)tiles_between(0, scene->frame.width) * tiles_between(0, scene->frame.height);
    const double found_in_a_word = scene->tile_visits / tiles / greater((double)scene->draw_count / 32, 1);
    uint32_t words = 2;
    while (words < scene->line_words && found_in_a_word * words < 30)
        words *= 2;
    return words;
}

launch_data launch_for(const sdfref_device *device, sdfref_area area) {
    const packed_scene *scene = &device->scene;
    const int32_t right = area.x + area.width, bottom = area.y + area.height;
    return (launch_data){
        .background = scene->background,
        .window = {area.x, area.y, right, bottom},
        .binned = {area.x / TILE, area.y / TILE, tiles_between(area.x, right), tiles_between(area.y, bottom)},
        .start = area.x % BLOCK,
        .stride = (area.x % BLOCK + area.width + BLOCK - 1) / BLOCK * BLOCK,
        .draw_count = (uint32_t)scene->draw_count,
        .line_words = scene->line_words,
        .scan_words = scan_words(scene),
        .flags = scene->linear_light ? TARGET_ENCODE : 0,
        .opaque_below = (float)shortcut_budget(scene->linear_light)};
}

size_t launch_bin_bytes(const launch_data *launch) {
    return (size_t)(launch->binned.z + launch->binned.w) * launch->line_words * sizeof(uint32_t);
}

static bool set_arguments(cl_kernel kernel, const launch_data *launch, const cl_mem *buffers, cl_uint count,
                          sdfref_error *error) {
    bool ok = CL_CALL(error, clSetKernelArg, kernel, 0, sizeof *launch, launch);
    for (cl_uint i = 0; ok && i < count; i++)
        ok = CL_CALL(error, clSetKernelArg, kernel, i + 1, sizeof(cl_mem), &buffers[i]);
    return ok;
}

bool set_shader_arguments(const sdfref_device *device, cl_kernel kernel, const launch_data *launch,
                          cl_mem target, sdfref_error *error) {
    const cl_mem buffers[] = {device->draws.memory, device->bins.memory, device->data.memory,
                              device->texels.memory, target};
    return set_arguments(kernel, launch, buffers, 5, error);
}

bool launch_binning(sdfref_device *device, const launch_data *launch, sdfref_error *error) {
    const device_program *program = device->program;
    const size_t group = program->bin_group, words = launch_bin_bytes(launch) / sizeof(uint32_t);
    const size_t items =
        device->banded ? launch->line_words / BIN_CHUNK_WORDS : (words + group - 1) / group * group;
    return buffer_reserve(device, &device->bins, launch_bin_bytes(launch), "bins", error) &&
           set_arguments(program->bin, launch, (const cl_mem[]){device->bounds.memory, device->bins.memory},
                         2, error) &&
           CL_CALL(error, clEnqueueNDRangeKernel, device->queue, program->bin, 1, NULL, &items, &group, 0,
                   NULL, NULL);
}

static bool shade_window(const sdfref_device *device, launch_data launch, int4 window, cl_mem target,
                         sdfref_error *error) {
    launch.start += (window.y - launch.window.y) * launch.stride + window.x - launch.window.x;
    launch.window = window;
    const device_program *program = device->program;
    const size_t rows = (size_t)tiles_between(window.y, window.w),
                 columns = (size_t)tiles_between(window.x, window.z);
    /* A slow tile that started last would keep the whole GPU waiting. */
    const int32_t slow_row = device->scene.first_slow_row - window.y / TILE;
    launch.first_row = slow_row > 0 && (size_t)slow_row < rows ? (uint32_t)slow_row : 0;
    const size_t items[] = {device->banded ? rows : columns * TILE * TILE / BLOCK / program->rows,
                            device->banded ? 1 : rows};
    const size_t group[] = {program->shade_group, 1};
    return set_shader_arguments(device, program->shade, &launch, target, error) &&
           CL_CALL(error, clEnqueueNDRangeKernel, device->queue, program->shade, 2, NULL, items, group, 0,
                   NULL, NULL);
}

/* Takes as many rows of tiles as one launch may, and if one row is too much, part of it at a time. */
bool launch_shading(const sdfref_device *device, const launch_data *launch, cl_mem target,
                    sdfref_error *error) {
    const int4 whole = launch->window;
    const double *row_work = device->scene.row_work;
    bool ok = true;
    for (int32_t row = whole.y / TILE, end = row; ok && row * TILE < whole.w; row = end) {
        double work = row_work[end++];
        while (end * TILE < whole.w && work + row_work[end] <= device->launch_limit)
            work += row_work[end++];
        const int32_t all = tiles_between(whole.x, whole.z);
        const int32_t step = TILE * (int32_t)clamp(all * device->launch_limit / greater(work, 1), 1, all);
        for (int32_t x = whole.x / TILE * TILE; ok && x < whole.z; x += step) {
            const int4 window = {greater_int(x, whole.x), greater_int(row * TILE, whole.y),
                                 lesser_int(x + step, whole.z), lesser_int(end * TILE, whole.w)};
            ok = shade_window(device, *launch, window, target, error) &&
                 ((window.z == whole.z && window.w == whole.w) || CL_CALL(error, clFlush, device->queue));
        }
    }
    return ok;
}
