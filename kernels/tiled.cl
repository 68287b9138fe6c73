/* The GPU's schedule. A work-item owns one block, and a work-group is a tile, or as much of one as the device
 * allows. The group lists the tile's next draws; each item then walks only those that touch its own block,
 * until nothing more shows through it. */
#if !BANDED

/* One item for each word of each line. */
__kernel void bin_draws(const launch_data launch, __global const ushort8 *restrict bounds, __global uint *restrict bins) {
    const int lines = launch.binned.z + launch.binned.w;
    const int line = (int)(get_global_id(0) % (size_t)lines);
    const uint word = (uint)(get_global_id(0) / (size_t)lines);
    if (word >= launch.line_words)
        return;
    const bool is_row = line >= launch.binned.z;
    const int from = TILE * (is_row ? launch.binned.y + line - launch.binned.z : launch.binned.x + line);
    uint bits = 0;
#pragma unroll
    for (uint i = 0; i < 16; i++) {
        const ushort8 two = bounds[word * 16 + i];
        const int4 span = convert_int4(is_row ? two.odd : two.even);
        bits |= (uint)(span.x < from + TILE && span.y > from) << 2 * i;
        bits |= (uint)(span.z < from + TILE && span.w > from) << (2 * i + 1);
    }
    bins[(size_t)line * launch.line_words + word] = bits;
}

/* The smallest scan is one uint4 of bins, so it always fits. */
enum { BATCH = 128, LEAST_SCAN = BATCH / 32 };

typedef struct {
    uint found[BATCH], sorted[BATCH];
    uint2 touched[BATCH], cores[BATCH]; /* block masks */
    uint count, unfinished;
} batch;

INLINE void find_draws(__local batch *list, __global const uint *column, __global const uint *row, const uint from,
                       const uint to) {
    for (uint word = from + 4 * (uint)get_local_id(0); word < to; word += 4 * (uint)get_local_size(0)) {
        const uint4 hits = *(__global const uint4 *)(column + word) & *(__global const uint4 *)(row + word);
        if (!(hits.x | hits.y | hits.z | hits.w))
            continue;
        const uint4 counts = popcount(hits);
        uint slot = atomic_add(&list->count, counts.x + counts.y + counts.z + counts.w);
#pragma unroll
        for (uint k = 0; k < 4; k++)
            for (uint bits = k == 0 ? hits.x : k == 1 ? hits.y : k == 2 ? hits.z : hits.w; bits && slot < BATCH; bits &= bits - 1)
                list->found[slot++] = 32 * (word + k) + (uint)lowest_bit(bits);
    }
}

/* Draws were found in any order; each one's place is the number that come before it. */
INLINE void sort_draws(__local batch *list, const uint count, __global const draw_data *draws, const int2 tile) {
    for (uint i = (uint)get_local_id(0); i < count; i += (uint)get_local_size(0)) {
        const uint draw = list->found[i];
        const ulong touched = blocks_touching(convert_int4(draws[draw].bounds), tile);
        const ulong core = core_blocks(draws + draw, tile);
        uint rank = 0;
        for (uint k = 0; k < count; k++)
            rank += list->found[k] < draw;
        list->sorted[rank] = draw;
        list->touched[rank] = as_uint2(draws[draw].flags & DRAW_SHADOW ? touched & ~core : touched);
        list->cores[rank] = as_uint2(core);
    }
}

INLINE uint has_block(__local const uint2 *mask, const int bit) {
    return ((__local const uint *)mask)[bit >> 5] >> (bit & 31) & 1;
}

/* Returns whether more can show through. */
INLINE bool shade_batch(block *pixels, __local const batch *list, const uint count, const int bit, const float2 corner,
                        const launch_data *launch, const store scene, __global const draw_data *draws) {
    for (uint base = 0; base < count; base += 32) {
        uint mine = 0;
        for (uint k = 0; k < min(count - base, 32u); k++)
            mine |= has_block(&list->touched[base + k], bit) << k;
        for (; mine; mine &= mine - 1) {
            const uint entry = base + (uint)lowest_bit(mine);
            __global const draw_data *draw = draws + list->sorted[entry];
            const bool in_core = has_block(&list->cores[entry], bit);
            if (is_card(draw->flags)) {
                const card c = load_card(scene, draw);
                shade_card(pixels, &c, corner, in_core);
            } else {
                shade_other(pixels, scene, draw, corner, in_core);
            }
            if (!shows_through(pixels, launch))
                return false;
        }
    }
    return true;
}

__kernel void shade_draws(SHADER_ARGUMENTS) {
    __local batch list;
    const store scene = {data, texels};
    const int items = TILE * TILE / LANES, item = (int)get_global_id(0) % items;
    const int2 tile = (launch.window.xy / TILE + (int2)((int)get_global_id(0) / items, (int)get_global_id(1))) * TILE;
    const int2 offset = (int2)(item % TILE_BLOCKS * BLOCK, item / TILE_BLOCKS * ROWS);
    const int bit = offset.y / BLOCK * TILE_BLOCKS + offset.x / BLOCK;
    block pixels = clear_block();
    bool open = blocks_touching(launch.window, tile) >> bit & 1;

    for (uint word = 0, scan = launch.scan_words; word < launch.line_words;) {
        if (get_local_id(0) == 0)
            list.count = list.unfinished = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint end = min(word + scan, launch.line_words);
        find_draws(&list, column_bins(&launch, bins, tile), row_bins(&launch, bins, tile), word, end);
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint found = list.count, count = found > BATCH ? 0 : found;
        sort_draws(&list, count, draws, tile);
        barrier(CLK_LOCAL_MEM_FENCE);
        open = open && shade_batch(&pixels, &list, count, bit, convert_float2(tile + offset), &launch, scene, draws);

        /* Too many draws mean a shorter scan of the same place, and few a longer one of the next. */
        word = found > BATCH ? word : end;
        scan = found > BATCH ? max(scan / 2, (uint)LEAST_SCAN) : found < BATCH / 8 ? min(2 * scan, 1u << 24) : scan;
        if (word == launch.line_words)
            break;
        if (open)
            atomic_or(&list.unfinished, 1u);
        barrier(CLK_LOCAL_MEM_FENCE);
        word = list.unfinished ? word : launch.line_words;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    store_block(&pixels, &launch, target, tile + offset);
}

#endif
