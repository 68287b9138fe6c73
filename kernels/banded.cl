/* The CPU's schedule. A work-item owns a band of rows and uses no barrier. It keeps one tile in the first-level
 * cache, and takes each draw across all the blocks that it touches and that are still open. */
#if BANDED

INLINE void mark_lines(__global uint *word, const uint stride, const int from, const int to, const uint bit) {
    /* Most draws touch one or two lines, so the ends are marked without a branch. */
    word[(size_t)from * stride] |= bit;
    word[(size_t)to * stride] |= bit;
    for (int line = from + 1; line < to; line++)
        word[(size_t)line * stride] |= bit;
}

/* One item for each chunk of words, in all lines. */
__kernel void bin_draws(const launch_data launch, __global const ushort4 *restrict bounds, __global uint *restrict bins) {
    const uint first = (uint)get_global_id(0) * BIN_CHUNK_WORDS, stride = launch.line_words;
    const int4 binned = launch.binned;
    for (int line = 0; line < binned.z + binned.w; line++)
        vstore16((uint16)0, 0, bins + (size_t)line * stride + first);
    for (uint i = 32 * first; i < min(32 * (first + BIN_CHUNK_WORDS), launch.draw_count); i++) {
        const int4 tiles = ((convert_int4(bounds[i]) - (int4)(0, 0, 1, 1)) >> 5) - binned.xyxy;
        const int2 from = max(tiles.xy, 0), to = min(tiles.zw, binned.zw - 1);
        if (from.x > to.x || from.y > to.y)
            continue;
        mark_lines(bins + i / 32, stride, from.x, to.x, 1u << i % 32);
        mark_lines(bins + i / 32, stride, binned.z + from.y, binned.z + to.y, 1u << i % 32);
    }
}

INLINE int lowest_block(const ulong blocks) { return (int)popcount(~blocks & (blocks - 1)); }
INLINE int2 block_offset(const int bit) { return (int2)(bit % TILE_BLOCKS, bit / TILE_BLOCKS) * BLOCK; }

#define FOR_BLOCKS(blocks, shade) \
    for (ulong rest = (blocks); rest; rest &= rest - 1) { \
        const int bit = lowest_block(rest); \
        const float2 corner = convert_float2(tile + block_offset(bit)); \
        block current = pixels[bit]; \
        shade; \
        pixels[bit] = current; \
        open &= ~((ulong)!shows_through(&current, launch) << bit); \
    }

/* Returns the blocks that are still open. */
INLINE ulong shade_tile(block *pixels, ulong open, const int2 tile, const launch_data *launch, const store scene,
                        __global const draw_data *draw) {
    const ulong touched = open & blocks_touching(convert_int4(draw->bounds), tile);
    if (!touched)
        return open;
    const ulong core = touched & core_blocks(draw, tile);
    if (is_card(draw->flags)) {
        const card c = load_card(scene, draw);
        FOR_BLOCKS(core, shade_card(&current, &c, corner, true))
        FOR_BLOCKS(touched & ~core, shade_card(&current, &c, corner, false))
    } else {
        FOR_BLOCKS(draw->flags & DRAW_SHADOW ? touched & ~core : touched,
                   shade_other(&current, scene, draw, corner, core >> bit & 1))
    }
    return open;
}

enum { BATCH = 16 };

/* Lists about BATCH draws from `*word` on. Fetching them together hides the wait for memory. */
INLINE uint find_draws(uint *found, uint *word, __global const uint *column, __global const uint *row,
                       const launch_data *launch, __global const draw_data *draws) {
    uint count = 0;
    for (; *word < launch->line_words && count < BATCH; *word += BIN_CHUNK_WORDS) {
        const uint_lanes hits = {vload16(0, column + *word) & vload16(0, row + *word)};
        for (uint words = lane_bits(hits.all != 0); words; words &= words - 1) {
            const uint k = (uint)lowest_bit(words);
            for (uint bits = hits.at[k]; bits; bits &= bits - 1) {
                found[count] = 32 * (*word + k) + (uint)lowest_bit(bits);
                FETCH_SOON(draws + found[count]);
                count++;
            }
        }
    }
    return count;
}

__kernel void shade_draws(SHADER_ARGUMENTS) {
    const store scene = {data, texels};
    block pixels[TILE_BLOCKS * TILE_BLOCKS];
    uint found[BATCH + 32 * BIN_CHUNK_WORDS];
    int2 tile = (launch.window.xy / TILE + (int2)(0, (int)get_global_id(0))) * TILE;
    for (; tile.x < launch.window.z; tile.x += TILE) {
        const ulong wanted = blocks_touching(launch.window, tile);
        for (int bit = 0; bit < TILE_BLOCKS * TILE_BLOCKS; bit++)
            pixels[bit] = clear_block();
        ulong open = wanted;
        for (uint word = 0; open && word < launch.line_words;) {
            const uint count = find_draws(found, &word, column_bins(&launch, bins, tile), row_bins(&launch, bins, tile),
                                          &launch, draws);
            for (uint i = 0; i < count && open; i++)
                open = shade_tile(pixels, open, tile, &launch, scene, draws + found[i]);
        }
        for (ulong rest = wanted; rest; rest &= rest - 1)
            store_block(&pixels[lowest_block(rest)], &launch, target, tile + block_offset(lowest_block(rest)));
    }
}

#endif
