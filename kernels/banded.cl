/* The CPU's schedule. A work-item owns a band of rows and uses no barrier. It keeps one tile in the
 * first-level cache, and takes each draw across all the blocks that it touches and that are still open. */
#if BANDED

INLINE void mark_lines(__global uint *word, const uint stride, const int from, const int to, const uint bit) {
    /* Most draws touch one or two lines, so the ends are marked without a branch. */
    word[(size_t)from * stride] |= bit;
    word[(size_t)to * stride] |= bit;
    for (int line = from + 1; line < to; line++)
        word[(size_t)line * stride] |= bit;
}

/* One item for each chunk of words, in all lines. */
__kernel void bin_draws(const launch_data launch, __global const ushort4 *restrict bounds,
                        __global uint *restrict bins) {
    const uint first = (uint)get_global_id(0) * BIN_CHUNK_WORDS, stride = launch.line_words;
    const int4 binned = launch.binned;
    for (int line = 0; line < binned.z + binned.w; line++)
        *(__global uint16 *)(bins + (size_t)line * stride + first) = 0;
    for (uint i = 32 * first; i < min(32 * (first + BIN_CHUNK_WORDS), launch.draw_count); i++) {
        const int4 tiles = ((convert_int4(bounds[i]) - (int4)(0, 0, 1, 1)) >> 5) - binned.xyxy;
        const int2 from = max(tiles.xy, (int2)0), to = min(tiles.zw, binned.zw - 1);
        if (from.x > to.x || from.y > to.y)
            continue;
        mark_lines(bins + i / 32, stride, from.x, to.x, 1u << i % 32);
        mark_lines(bins + i / 32, stride, binned.z + from.y, binned.z + to.y, 1u << i % 32);
    }
}

INLINE int lowest_block(const ulong blocks) { return (int)popcount(~blocks & (blocks - 1)); }
INLINE int2 block_offset(const int bit) { return (int2)(bit % TILE_BLOCKS, bit / TILE_BLOCKS) * BLOCK; }

#define BLOCK_ROW(y)                                                                                         \
    {0, y}, {4, y}, {8, y}, {12, y}, {16, y}, {20, y}, {24, y}, { 28, y }
__constant float BLOCK_CORNERS[][2] = {BLOCK_ROW(0),  BLOCK_ROW(4),  BLOCK_ROW(8),  BLOCK_ROW(12),
                                       BLOCK_ROW(16), BLOCK_ROW(20), BLOCK_ROW(24), BLOCK_ROW(28)};

/* Shades `current` at `offset` for each of the blocks, and closes those that nothing shows through. */
#define FOR_BLOCKS(blocks, shade)                                                                            \
    for (ulong rest = (blocks); rest; rest &= rest - 1) {                                                    \
        const int bit = lowest_block(rest);                                                                  \
        const float2 offset = (float2)(BLOCK_CORNERS[bit][0], BLOCK_CORNERS[bit][1]);                        \
        (void)offset;                                                                                        \
        block current = pixels[bit];                                                                         \
        shade;                                                                                               \
        pixels[bit] = current;                                                                               \
        open ^= shows_through(&current, launch) ? 0 : rest & -rest;                                          \
    }

/* A separable shadow's terms are worked out along the tile's diagonal, which meets every column and row. */
INLINE ulong shade_separable(block *pixels, ulong open, const ulong blocks, const float2 origin,
                             const launch_data *launch, const store scene, __global const draw_data *draw) {
    __global const shadow_data *shadow = RECORD(shadow_data, scene, draw->detail);
    const float4 first = beyond_cast(scene, shadow, origin + 0.5f);
    const uint nodes = nodes_in_reach(scene, shadow, first, TILE - 1);
    term terms[TILE_BLOCKS][1 + MOST_NODES];
    for (int i = 0; i < TILE_BLOCKS; i++) {
        if (!(blocks & (0x0101010101010101ul << i | 0xFFul << 8 * i)))
            continue;
        const float16 depths =
            depths_of(shadow, first + (float)(BLOCK * i) * (float4)(-1.0f, -1.0f, 1.0f, 1.0f));
        const term box = terms[i][0] = box_term(depths);
        for (uint k = 0; k < nodes; k++)
            terms[i][1 + k] = notch_term(depths, box, scene.data[shadow->nodes + k]);
    }
    FOR_BLOCKS(blocks, {
        vf mass = 0.0f;
        for (uint k = 0; k <= nodes; k++)
            mass += ACROSS(terms[bit % TILE_BLOCKS][k].across) * DOWN(terms[bit / TILE_BLOCKS][k].down);
        put_shadow(&current, scene, draw, origin + offset + 0.5f, saturated(mass));
    })
    return open;
}

/* Returns the blocks that are still open. */
INLINE ulong shade_tile(block *pixels, ulong open, const int2 tile, const ulong core,
                        const launch_data *launch, const store scene, __global const draw_data *draw) {
    const bool is_shadow = USES(USES_SHADOW) && (draw->flags & DRAW_SHADOW);
    const ulong touched =
        open & blocks_touching(convert_int4(draw->bounds), tile) & (is_shadow ? ~core : ~0ul);
    const float2 origin = convert_float2(tile);
    if (!touched)
        return open;
    if (is_card(draw->flags)) {
        const card c = load_card(scene, draw, origin);
        FOR_BLOCKS(touched & core, shade_card(&current, scene, &c, origin, offset, true))
        FOR_BLOCKS(touched & ~core, shade_card(&current, scene, &c, origin, offset, false))
    } else if (is_shadow && RECORD(shadow_data, scene, draw->detail)->separable) {
        return shade_separable(pixels, open, touched, origin, launch, scene, draw);
    } else if (USES(USES_BODY)) {
        const ulong solid = draw->flags & BODY_SOLID ? touched & core : 0;
        FOR_BLOCKS(solid, put_under(&current, uniform_colors(draw->color), current.through))
        FOR_BLOCKS(touched & ~solid,
                   shade_other(&current, scene, draw, origin + offset + 0.5f, core >> bit & 1))
    }
    return open;
}

INLINE bool fold_card(sheet *layers, const int2 tile, const store scene, __global const draw_data *draw) {
    const card c = load_card(scene, draw, convert_float2(tile));
    if (is_flat(&c))
        fold_under(layers, &c);
    return is_flat(&c);
}

INLINE ulong lay_sheet(block *pixels, ulong open, const sheet *layers, const launch_data *launch) {
    FOR_BLOCKS(open, shade_sheet(&current, layers, offset))
    return open;
}

enum { BATCH = 16 };

/* Lists about BATCH draws from `*word` on. Fetching them together hides the wait for memory. */
INLINE uint find_draws(uint *found, uint *word, __global const uint *column, __global const uint *row,
                       const launch_data *launch, __global const draw_data *draws) {
    uint count = 0;
    for (; *word < launch->line_words && count < BATCH; *word += BIN_CHUNK_WORDS) {
        const uint_lanes hits = {*(__global const uint16 *)(column + *word) &
                                 *(__global const uint16 *)(row + *word)};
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

/* Four blocks side by side make four whole lines of the cache. */
INLINE void store_tile(const block *pixels, const launch_data *launch, __global uint *first) {
    const long stride = launch->stride;
    for (int bit = 0; bit < TILE_BLOCKS * TILE_BLOCKS; bit += 4) {
        vu w[4];
#pragma unroll
        for (int i = 0; i < 4; i++)
            w[i] = packed(finished(&pixels[bit + i], launch), launch->flags);
        __global uint *row = first + block_offset(bit).y * stride + block_offset(bit).x;
        STORE_16((uint16)(w[0].lo.lo, w[1].lo.lo, w[2].lo.lo, w[3].lo.lo), row);
        STORE_16((uint16)(w[0].lo.hi, w[1].lo.hi, w[2].lo.hi, w[3].lo.hi), row + stride);
        STORE_16((uint16)(w[0].hi.lo, w[1].hi.lo, w[2].hi.lo, w[3].hi.lo), row + 2 * stride);
        STORE_16((uint16)(w[0].hi.hi, w[1].hi.hi, w[2].hi.hi, w[3].hi.hi), row + 3 * stride);
    }
}

/* What is folded, and when it is laid, never depends on `open`: a damaged block must match a full frame's. */
INLINE void draw_tile(block *pixels, ulong open, const int2 tile, const launch_data *launch,
                      const store scene, __global const draw_data *draws, __global const uint *bins) {
    uint found[BATCH + 32 * BIN_CHUNK_WORDS];
    sheet layers = clear_sheet();
    bool has_layers = false;
    float most_through = 1.0f;
    for (uint word = 0; open && word < launch->line_words;) {
        const uint count = find_draws(found, &word, column_bins(launch, bins, tile),
                                      row_bins(launch, bins, tile), launch, draws);
        for (uint i = 0; i < count && open; i++) {
            __global const draw_data *draw = draws + found[i];
            const ulong core = core_blocks(draw, tile);
            const bool folded = core == ~0ul && fold_card(&layers, tile, scene, draw);
            has_layers |= folded;
            if (has_layers && (!folded || most_through * (1.0f - layers.color.w) < launch->opaque_below)) {
                open = lay_sheet(pixels, open, &layers, launch);
                most_through *= 1.0f - layers.color.w;
                layers = clear_sheet();
                has_layers = false;
            }
            if (!folded)
                open = shade_tile(pixels, open, tile, core, launch, scene, draw);
        }
    }
    if (has_layers)
        lay_sheet(pixels, open, &layers, launch);
}

__kernel void shade_draws(SHADER_ARGUMENTS) {
    const store scene = {data, texels};
    block pixels[TILE_BLOCKS * TILE_BLOCKS];
    int2 tile = (launch.window.xy / TILE + (int2)(0, (int)get_global_id(0))) * TILE;
    for (; tile.x < launch.window.z; tile.x += TILE) {
        for (int bit = 0; bit < TILE_BLOCKS * TILE_BLOCKS; bit++)
            pixels[bit] = clear_block();
        const ulong wanted = blocks_touching(launch.window, tile);
        draw_tile(pixels, wanted, tile, &launch, scene, draws, bins);
        if (!(launch.flags & TARGET_FLOATS) && in_window(&launch, tile, TILE)) {
            store_tile(pixels, &launch, target + target_index(&launch, tile));
            continue;
        }
        for (ulong rest = wanted; rest; rest &= rest - 1)
            store_block(&pixels[lowest_block(rest)], &launch, target,
                        tile + block_offset(lowest_block(rest)));
    }
}

#endif
