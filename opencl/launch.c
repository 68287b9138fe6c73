#include "opencl/launch.h"

/* The tiled schedule aims to find about this many draws in a scan of the bins: many, but seldom over a batch.
 */
enum { DRAWS_IN_A_SCAN = 30 };

static int32_t tiles_between(int32_t from, int32_t to) { return (to + TILE - 1) / TILE - from / TILE; }

static const device_program *program_of(const sdfref_device *device, int32_t tier) {
    return &device->programs[program_number(tier, device->plan.variant)];
}

static uint32_t scan_words(const packed_scene *scene) {
    const double found = draws_in_a_tile(scene, TIER_CARDS),
                 found_in_a_word = found / greater((double)scene->draw_count / 32, 1);
    if (found <= 2 * DRAWS_IN_A_SCAN)
        return (uint32_t)greater_int((int32_t)(scene->draw_count + 31) / 32, 2);
    uint32_t words = 2;
    while (words < scene->line_words && found_in_a_word * words < DRAWS_IN_A_SCAN)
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
        .frame_width = scene->settings.frame.width,
        .frame_height = scene->settings.frame.height,
        .start = area.x % BLOCK,
        .stride = (area.x % BLOCK + area.width + BLOCK - 1) / BLOCK * BLOCK,
        .draw_count = (uint32_t)scene->draw_count,
        .line_words = scene->line_words,
        .table_count = scene->table_count,
        .tiers = device->plan.tiers,
        .scan_words = scan_words(scene),
        .flags = first_tier(device->plan) < highest_tier(scene) ? LAUNCH_HANDS_ON : 0,
        .opaque_below = (float)shortcut_budget(scene->modes & MODE_LIGHT)};
}

static size_t bin_words(const launch_data *launch) {
    return (size_t)(launch->binned.z + launch->binned.w) * launch->line_words;
}

size_t launch_bin_bytes(const launch_data *launch) {
    const size_t tiles = (size_t)launch->binned.z * (size_t)launch->binned.w;
    return (bin_words(launch) + HANDOVER_WORDS(tiles)) * sizeof(uint32_t);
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
    const cl_mem buffers[] = {device->scene.draws.device.memory, device->bins.memory,
                              device->scene.data.device.memory,  device->textures.texels.memory,
                              device->scene.tables.memory,       target};
    return set_arguments(kernel, launch, buffers, COUNT(buffers), error);
}

static size_t bin_groups(const connection *link, const launch_data *launch) {
    const int32_t sets = (launch->binned.z + BIN_GROUP_LINES - 1) / BIN_GROUP_LINES +
                         (launch->binned.w + BIN_GROUP_LINES - 1) / BIN_GROUP_LINES;
    return launch->line_words / BIN_CHUNK_WORDS * (size_t)(link->banded ? 1 : sets);
}

bool launch_binning(sdfref_device *device, const launch_data *launch, sdfref_error *error) {
    const connection *link = &device->link;
    const packed_scene *scene = &device->scene;
    const device_program *program = program_of(device, first_tier(device->plan));
    const size_t group = program->bin_group;
    const size_t items = (2 * (size_t)launch->table_count + bin_groups(link, launch)) * group;
    return buffer_reserve(link, &device->bins, launch_bin_bytes(launch), "bins", error) &&
           set_arguments(program->bin, launch,
                         (const cl_mem[]){scene->bounds.device.memory, device->bins.memory,
                                          scene->listed_tables.device.memory, scene->data.device.memory,
                                          scene->tables.memory},
                         5, error) &&
           CL_CALL(error, clEnqueueNDRangeKernel, link->queue, program->bin, 1, NULL, &items, &group, 0, NULL,
                   NULL);
}

static launch_data narrowed(launch_data launch, int4 to) {
    const int4 was = launch.window;
    launch.window = (int4){greater_int(was.x, to.x), greater_int(was.y, to.y), lesser_int(was.z, to.z),
                           lesser_int(was.w, to.w)};
    if (launch.window.x >= launch.window.z || launch.window.y >= launch.window.w)
        launch.window = (int4){0};
    else
        launch.start += (launch.window.y - was.y) * launch.stride + launch.window.x - was.x;
    return launch;
}

/* Few items wait while a tile's draws are listed if its group is small. That pays where there are many tiles
 * with little to shade, and the passes can share one batch. Shadows make some tiles slow, and the frame then
 * waits for those. The limits were found by trial on an H100 and an H200. */
static size_t wanted_items(const sdfref_device *device, int32_t tier) {
    enum { WARP = 32, FEW_CARDS = 16, FEW_DRAWS = 24, FEW_SHADOWS = 8 };
    const double draws = draws_in_a_tile(&device->scene, TIER_CARDS);
    if (tier == TIER_CARDS)
        return draws < FEW_CARDS ? WARP : draws < 1.25 * DRAWS_IN_A_SCAN ? (size_t)2 * WARP : SIZE_MAX;
    if (draws < FEW_DRAWS && (program_of(device, tier)->rows > 1 || device->scene.table_count < FEW_SHADOWS))
        return (size_t)2 * WARP;
    return draws < 2 * DRAWS_IN_A_SCAN ? (size_t)4 * WARP : SIZE_MAX;
}

static size_t group_size(const sdfref_device *device, int32_t tier) {
    const size_t most = program_of(device, tier)->shade_group;
    const size_t wanted =
        tier == first_tier(device->plan) && tier < TIER_ANY ? wanted_items(device, tier) : most;
    return wanted < most ? wanted : most;
}

/* The tier draws `most_tiles` at most. If the window has more, most of its groups would find nothing to do.
 */
static bool shade_tiles(const sdfref_device *device, int32_t tier, launch_data launch, int64_t most_tiles,
                        cl_mem target, sdfref_error *error) {
    const device_program *program = program_of(device, tier);
    const bool banded = device->link.banded;
    size_t rows = (size_t)tiles_between(launch.window.y, launch.window.w),
           columns = (size_t)tiles_between(launch.window.x, launch.window.z);
    if (most_tiles < (int64_t)(rows * columns)) {
        launch.flags |= LAUNCH_FROM_LIST;
        rows = 1;
        columns = (size_t)most_tiles;
    }
    const size_t group[] = {group_size(device, tier), 1};
    const size_t items[] = {banded ? rows : columns * group[0], banded ? 1 : rows};
    return rows == 0 || (set_shader_arguments(device, program->shade, &launch, target, error) &&
                         CL_CALL(error, clEnqueueNDRangeKernel, device->link.queue, program->shade, 2, NULL,
                                 items, group, 0, NULL, NULL));
}

/* Each later tier is launched over the tiles that may have been handed to it. */
static bool shade_window(const sdfref_device *device, launch_data launch, cl_mem target,
                         sdfref_error *error) {
    const int32_t first = first_tier(device->plan);
    bool ok = shade_tiles(device, first, launch, INT64_MAX, target, error);
    launch.flags |= LAUNCH_TAKES_OVER;
    for (int32_t tier = first + 1; ok && tier < TIER_COUNT; tier++) {
        if (!(device->plan.tiers >> tier & 1))
            continue;
        const draw_extent handed = handed_to(device->plan, &device->scene, tier);
        const int4 hull = handed.hull;
        const int4 tiles = {hull.x / TILE * TILE, hull.y / TILE * TILE, tiles_between(0, hull.z) * TILE,
                            tiles_between(0, hull.w) * TILE};
        ok = shade_tiles(device, tier, narrowed(launch, tiles), handed.visits, target, error);
    }
    return ok;
}

/* Takes as many rows of tiles as one launch may, and if one row is too much, part of it at a time. */
static bool shade_in_pieces(const sdfref_device *device, const launch_data *launch, cl_mem target,
                            sdfref_error *error) {
    const int4 whole = launch->window;
    const double limit = device->link.launch_limit;
    double row_work[LIMIT_SIDE / TILE + 1];
    packed_row_work(&device->scene, row_work);
    bool ok = true;
    for (int32_t row = whole.y / TILE, end = row; ok && row * TILE < whole.w; row = end) {
        double work = row_work[end++];
        while (end * TILE < whole.w && work + row_work[end] <= limit)
            work += row_work[end++];
        const int32_t all = tiles_between(whole.x, whole.z);
        const int32_t step = TILE * (int32_t)clamp(all * limit / greater(work, 1), 1, all);
        for (int32_t x = whole.x / TILE * TILE; ok && x < whole.z; x += step)
            ok = shade_window(device, narrowed(*launch, (int4){x, row * TILE, x + step, end * TILE}), target,
                              error) &&
                 CL_CALL(error, clFlush, device->link.queue);
    }
    return ok;
}

bool launch_shading(const sdfref_device *device, const launch_data *launch, cl_mem target,
                    sdfref_error *error) {
    return device->scene.load.work <= device->link.launch_limit
               ? shade_window(device, *launch, target, error)
               : shade_in_pieces(device, launch, target, error);
}
