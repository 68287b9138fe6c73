/* What the benchmark measures the schedules against. */

/* Only stores a frame: a row for each item on a CPU, and 16 bytes for each on a GPU. */
__kernel void fill_frame(const launch_data launch, __global uint4 *target) {
    const uint4 color = (uint4)(launch.flags + (uint)get_global_id(0));
    const size_t row = (size_t)launch.stride / 4, run = BANDED ? row : 1;
    for (size_t i = get_global_id(0) * run; i < min((get_global_id(0) + 1) * run, row * (size_t)launch.window.w); i++)
        target[i] = color;
}

/* Every draw for every pixel, with no bins, bounds or early exit. */
__kernel void shade_everything(SHADER_ARGUMENTS) {
    const store scene = {data, texels};
    const int2 at = (int2)((int)get_global_id(0) * BLOCK, (int)get_global_id(1) * ROWS);
    block pixels = clear_block();
    for (uint i = 0; i < launch.draw_count; i++)
        if (is_card(draws[i].flags)) {
            const card c = load_card(scene, draws + i);
            shade_card(&pixels, &c, convert_float2(at), false);
        } else {
            shade_other(&pixels, scene, draws + i, convert_float2(at), false);
        }
    store_block(&pixels, &launch, target, at);
}
