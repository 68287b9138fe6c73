/* The GPU's schedule. A work-group owns a tile, and an item one block at a time: a group with fewer items
 * than the tile has blocks takes it in several passes. The group lists the tile's next draws; each item then
 * walks only those that touch its own block, until nothing more shows through it. A tile that meets a draw of
 * a higher tier is handed on to that. */
#if !BANDED

/* Scans are counted in words of bins. The smallest always fits a batch. */
enum {
    BATCH = 64,
    LEAST_SCAN = BATCH / 32,
    LONGEST_SCAN = 1 << 24,
    TILE_ITEMS = TILE * TILE / LANES,
    SHEET_NODES = 9
};

/* A tile's next draws, as entries in order. Sets of entries are two words of bits. */
typedef struct {
    card cards[BATCH];
    float4 sheets[DRAWS_LAYERS ? BATCH / 2 : 1][SHEET_NODES];
    uint found[BATCH]; /* the draws' numbers, in any order */
    uint2 cores[BATCH];
    union {
        uchar of[TILE_BLOCKS][BATCH]; /* for each row of blocks, the columns that each entry touches */
        uint fours[TILE_BLOCKS][BATCH / 4];
    } touched;
    uchar curved[BATCH / 2]; /* whether each sheet is; if not, it is affine */
    uint smooth[2];
    uint count;
    uint unfinished[2];        /* whether a block is still open, for even and odd turns */
    uint hidden_from;          /* no entry from here on can show */
    uint first_of[TIER_COUNT]; /* the first entry that needs each tier */
} batch;

INLINE void clear_batch(__local batch *list) {
    list->count = 0;
    list->hidden_from = BATCH + 1;
#pragma unroll
    for (int tier = TIER + 1; tier < TIER_COUNT; tier++)
        list->first_of[tier] = BATCH + 1;
    if (DRAWS_LAYERS)
        list->smooth[0] = list->smooth[1] = 0;
}

INLINE void note_draw(__local batch *list, const uint number) {
    const uint slot = atomic_inc(&list->count);
    if (slot < BATCH)
        list->found[slot] = number;
}

/* A short scan is dense with draws, so there each item takes a bit; in a long one it takes four words. */
INLINE void find_draws(__local batch *list, __global const uint *column, __global const uint *row,
                       const uint first_number, const uint end_number) {
    const uint own = (uint)get_local_id(0), items = (uint)get_local_size(0);
    if (DRAWS_LAYERS && end_number - first_number <= 4 * items) {
#pragma unroll 1
        for (uint number = first_number + own; number < end_number; number += items)
            if ((column[number / 32] & row[number / 32]) >> number % 32 & 1)
                note_draw(list, number);
        return;
    }
#pragma unroll 1
    for (uint word = 4 * (first_number / 128 + own); 32 * word < end_number; word += 4 * items) {
        uint4 hits = *(__global const uint4 *)(column + word) & *(__global const uint4 *)(row + word);
#pragma unroll 1
        while (hits.x | hits.y | hits.z | hits.w) {
            const uint k = hits.x   ? 0
                           : hits.y ? 1
                           : hits.z ? 2
                                    : 3,
                       bits = hits.x   ? hits.x
                              : hits.y ? hits.y
                              : hits.z ? hits.z
                                       : hits.w;
            const uint number = 32 * (word + k) + (uint)lowest_bit(bits);
            hits ^= (uint4)k == (uint4)(0, 1, 2, 3) ? (uint4)(bits & -bits) : (uint4)0;
            if (number >= first_number && number < end_number)
                note_draw(list, number);
        }
    }
}

INLINE void stage_draw(__local batch *list, const uint entry, card c, const block_sets sets,
                       const store scene, const float2 tile) {
    const int tier = !VISITS_CORNERS && (c.flags & DRAW_DRESSED) ? max(DRAW_TIER(c.flags), TIER_BODIES)
                                                                 : DRAW_TIER(c.flags);
    if (!DRAWS_ANY && tier > TIER && sets.touched)
        atomic_min(&list->first_of[tier], entry);
    if (sets.core == ~0ul && (c.flags & DRAW_OPAQUE))
        atomic_min(&list->hidden_from, entry + 1);
    /* A layer that hides all behind it is quicker to draw than to fold. */
    const bool ends_flat = c.flags & DRAW_OPAQUE;
    if (DRAWS_LAYERS && sets.core == ~0ul && !ends_flat && tier <= TIER &&
        make_smooth_layer(&c, scene, tile)) {
        atomic_or(&list->smooth[entry / 32], 1u << entry % 32);
        if (!(c.flags & LAYER_VARIES))
            c.varies = (variation){(float4)0.0f, (float4)0.0f, (float2)0.0f};
    }
    list->cards[entry] = c;
    list->cores[entry] = as_uint2(sets.core);
#pragma unroll
    for (int row = 0; row < TILE_BLOCKS; row++)
        list->touched.of[row][entry] = (uchar)(sets.touched >> 8 * row);
}

/* Draws were found in any order; each one's place is the number that come before it. */
INLINE void stage_draws(__local batch *list, const uint count, const store scene,
                        __global const draw_data *draws, const int2 tile, const launch_data *launch) {
#pragma unroll 1
    for (uint i = (uint)get_local_id(0); i < count; i += (uint)get_local_size(0)) {
        const uint number = list->found[i];
        __global const draw_data *draw = numbered_draw(launch, draws, number);
        const card c = load_card(scene, draw, convert_float2(tile));
        const block_sets sets =
            blocks_of(&c, scene, draw, tile, blocks_touching(convert_int4(draw->bounds), tile));
        uint entry = 0;
#pragma unroll 8
        for (uint k = 0; k < count; k++)
            entry += list->found[k] < number;
        stage_draw(list, entry, c, sets, scene, convert_float2(tile));
    }
}

INLINE void shade_entry(block *pixels, __local const batch *list, const uint entry, const int2 tile,
                        const int2 offset, const store scene) {
    const int bit = offset.y / BLOCK * TILE_BLOCKS + offset.x / BLOCK;
    const bool in_core = ((__local const uint *)&list->cores[entry])[bit >> 5] >> (bit & 31) & 1;
    __local const card *c = &list->cards[entry];
    const site s = site_at(tile, offset, convert_float2(offset));
    /* The commonest draws of a program get code of their own, with few tests in it. */
    enum {
        TRIMMED = DRAW_BORDER | CARD_GRADIENT | CARD_SHARP | CARD_CORNERS,
        TURNED_AREA = DRAW_TURNED | CARD_FORMED | CARD_AREA
    };
    const uint kind = c->flags & DRAW_KINDS;
    if (IS_PROGRAM(TIER_CARDS, DRESS_NONE) && kind == USUAL_CURVE)
        shade_draw(pixels, scene, c, USUAL_CURVE, s, in_core);
    else if (IS_PROGRAM(TIER_CARDS, DRESS_CORNERS) &&
             (kind & ~(CARD_SHARP | CARD_FORMED)) == (CARD_CORNERS | USUAL_CURVE))
        shade_draw(pixels, scene, c, CARD_CORNERS | USUAL_CURVE, s, in_core);
    else if (IS_PROGRAM(TIER_CARDS, DRESS_USUAL) && kind == DRAW_BODY)
        shade_draw(pixels, scene, c, DRAW_BODY, s, in_core);
    else if (IS_PROGRAM(TIER_CARDS, DRESS_ALL) && (kind & ~TRIMMED) == (CARD_SHAPED | USUAL_CURVE))
        shade_draw(pixels, scene, c, CARD_SHAPED | USUAL_CURVE | (kind & TRIMMED), s, in_core);
    else if (IS_PROGRAM(TIER_PAINTS, DRESS_USUAL) && kind == GLYPH)
        shade_draw(pixels, scene, c, GLYPH, s, in_core);
    else if (IS_PROGRAM(TIER_LAYERS, DRESS_USUAL) && DRAWS_AREAS && (kind & ~TRIMMED) == TURNED_AREA)
        shade_draw(pixels, scene, c, TURNED_AREA | (kind & TRIMMED), s, in_core);
    else if (!DRAWS_AREAS && DRAWS_BODIES && (kind & ~CARD_SHARP) == TURNED_SHADOW)
        shade_draw(pixels, scene, c, TURNED_SHADOW, s, false);
    else
        shade_draw(pixels, scene, c, DRAWS_PAINTS && in_core && (c->flags & DRAW_SOLID) ? 0 : c->flags, s,
                   in_core);
}

INLINE uint run_starts(const uint entries) { return entries & ~(entries << 1); }

/* Each item blends one node of one run of smooth layers. No run goes past the end of a word. */
INLINE void fold_batch(__local batch *list, const uint count) {
    const ulong smooth = upsample(list->smooth[1], list->smooth[0]);
    const ulong starts = upsample(run_starts(list->smooth[1]), run_starts(list->smooth[0]));
#pragma unroll 1
    for (uint i = (uint)get_local_id(0); i < SHEET_NODES * popcount(starts); i += (uint)get_local_size(0)) {
        const uint run = i / SHEET_NODES, node = i % SHEET_NODES, row = node / 3;
        const float x = HALF_TILE + NODE_STEP * ((float)(node % 3) - 1.0f),
                    y = HALF_TILE + NODE_STEP * ((float)row - 1.0f);
        ulong later = starts;
#pragma unroll 1
        for (uint k = 0; k < run; k++)
            later &= later - 1;
        const uint first = (uint)lowest_long_bit(later);
        const uint end =
            min(first + (uint)lowest_bit(~((uint)(smooth >> (first & 32)) >> first % 32)), count);
        float4 color = 0.0f;
        bool curved = false;
#pragma unroll 2
        for (uint k = first; k < end; k++) {
            __local const card *c = &list->cards[k];
            const float2 u = c->varies.at + c->varies.axes.xy * x + c->varies.axes.zw * y;
            curved |= ((c->flags & LAYER_CURVED) != 0) | (c->varies.change.w != 0.0f);
            const float square = u.x * u.x + u.y * u.y + TINY;
            float t = c->flags & LAYER_RADIAL ? square * rsqrt(square) : u.x;
            if (DRAWS_PAINTS && DRAWS_CONICS && (c->flags & LAYER_CONIC))
                t = SMALL_ANGLE(u.y / u.x);
            color += (1.0f - color.w) * (c->color + c->varies.change * t);
        }
        list->sheets[run][node] = color;
        if (node == 0)
            list->curved[run] = curved;
    }
}

INLINE vf sheet_channel(__local const float *nodes, const vf x, const vf y) {
#define COLUMN(i) parabola_at(through_three(nodes[4 * (i)], nodes[4 * ((i) + 3)], nodes[4 * ((i) + 6)]), y)
    return parabola_at(through_three(COLUMN(0), COLUMN(1), COLUMN(2)), x);
}

INLINE void lay_sheet(block *pixels, __local const batch *list, const uint number, const int2 offset) {
    __local const float4 *sheet = list->sheets[number];
    __local const float *nodes = (__local const float *)sheet;
    const vf x = in_node_steps((float)offset.x + LANE_X), y = in_node_steps((float)offset.y + LANE_Y);
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): another item has set it.
    if (!list->curved[number]) {
        const float4 middle = sheet[4];
        colors c = add_scaled(add_scaled(uniform_colors(middle), uniform_colors(sheet[5] - middle), x),
                              uniform_colors(sheet[7] - middle), y);
        c.a = middle.w;
        put_under(pixels, c, pixels->through);
        return;
    }
    pixels->r += sheet_channel(nodes, x, y) * pixels->through;
    pixels->g += sheet_channel(nodes + 1, x, y) * pixels->through;
    pixels->b += sheet_channel(nodes + 2, x, y) * pixels->through;
    pixels->through -= sheet_channel(nodes + 3, x, y) * pixels->through;
}

/* Of the `count` entries from `base` on, up to 32. The product gathers one bit from each of four bytes. */
INLINE uint entries_touching(__local const batch *list, const uint base, const uint count,
                             const int2 offset) {
    __local const uint *fours = &list->touched.fours[offset.y / BLOCK][base / 4];
    uint entries = 0;
#pragma unroll 1
    for (uint k = 0; k < count; k += 4)
        entries |= (fours[k / 4] >> offset.x / BLOCK & 0x01010101u) * 0x10204080u >> 28 << k;
    return count < 32 ? entries & ((1u << count) - 1) : entries;
}

/* Returns whether more can show through. The first entry of a run of smooth layers stands for its sheet. */
INLINE bool shade_batch(block *pixels, __local const batch *list, const uint count, const int2 tile,
                        const int2 offset, const launch_data *launch, const store scene) {
    uint sheet = 0;
#pragma unroll 1
    for (uint base = 0; base < count; base += 32) {
        const uint smooth = DRAWS_LAYERS ? list->smooth[base / 32] : 0;
#pragma unroll 1
        for (uint rest =
                 entries_touching(list, base, min(count - base, 32u), offset) & ~(smooth & smooth << 1);
             rest; rest &= rest - 1) {
            if (smooth & rest & -rest)
                lay_sheet(pixels, list, sheet++, offset);
            else
                shade_entry(pixels, list, base + (uint)lowest_bit(rest), tile, offset, scene);
            if (!shows_through(pixels, launch))
                return false;
        }
    }
    return true;
}

/* The tier that the first `count` entries need, if it is above this one; otherwise 0. */
INLINE int tier_wanted(__local const batch *list, const uint count) {
    int wanted = 0;
#pragma unroll
    for (int tier = TIER + 1; tier < TIER_COUNT; tier++)
        wanted = list->first_of[tier] < count ? tier : wanted;
    return wanted;
}

/* Too many draws mean a shorter scan of the same place, and few a longer one of the next. */
INLINE uint next_scan(const uint scan, const uint found) {
    if (found > BATCH)
        return max(found > 3 * BATCH / 2 ? scan * 3 / 8 : scan / 2, (uint)LEAST_SCAN);
    return found < BATCH / 4 ? min(2 * scan, (uint)LONGEST_SCAN) : scan;
}

/* Shades one block through a batch, and stores it unless it must see more. Returns whether it must. Between
 * batches it waits in memory: in registers it would crowd the staging, and the compiler would then spill it
 * everywhere. */
INLINE bool shade_block(volatile vf *parked, const bool resumed, const bool is_last,
                        __local const batch *list, const uint count, const int2 tile, const uint item,
                        const launch_data *launch, const store scene, __global uint *target) {
    const int2 offset = (int2)((int)(item % TILE_BLOCKS * BLOCK), (int)(item / TILE_BLOCKS * ROWS));
    if (tile.x + offset.x >= launch->frame_width || tile.y + offset.y >= launch->frame_height)
        return false;
    block pixels = clear_block();
    if (resumed)
        pixels = (block){parked[0], parked[1], parked[2], parked[3]};
    if (!shade_batch(&pixels, list, count, tile, offset, launch, scene) || is_last) {
        store_block(&pixels, launch, target, tile + offset);
        return false;
    }
    parked[0] = pixels.r;
    parked[1] = pixels.g;
    parked[2] = pixels.b;
    parked[3] = pixels.through;
    return true;
}

/* Each turn of the loop shades one batch, from draw `number` on, in one pass; or in all passes, if that batch
 * holds all the tile's draws. Every barrier is met in every turn, which PoCL compiles far faster. Blocks
 * outside the window are shaded too: which tier draws a tile must not depend on the damage. */
__kernel void shade_draws(SHADER_ARGUMENTS) {
    __local batch list;
    const store scene = {data, texels, tables};
    const uint end_number = 32 * launch.line_words, first_number = end_number - launch.draw_count;
    const uint own = (uint)get_local_id(0), items = (uint)get_local_size(0);
    int2 tile;
    uint first_item = find_tile(&launch, bins, &tile) ? 0 : TILE_ITEMS, number = first_number,
         scan = launch.scan_words;
    bool open = true;
    volatile vf parked[4];
    if (own == 0) {
        clear_batch(&list);
        list.unfinished[0] = 0;
    }
    for (uint turn = 0; first_item < TILE_ITEMS; turn ^= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint scan_end = min(number + 32 * scan, end_number);
        find_draws(&list, column_bins(&launch, bins, tile), row_bins(&launch, bins, tile), number, scan_end);
        if (own == 0)
            list.unfinished[turn ^ 1] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the first item has set it.
        const uint found = list.count, staged = found > BATCH ? 0 : found;
        stage_draws(&list, staged, scene, draws, tile, &launch);
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint visible = min(staged, list.hidden_from);
        const int wanted = tier_wanted(&list, visible);
        if (wanted) {
            if (own == 0)
                hand_on(&launch, bins, tile, wanted);
            break;
        }
        if (DRAWS_LAYERS) {
            fold_batch(&list, visible);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        const uint next = found > BATCH ? number : list.hidden_from <= staged ? end_number : scan_end;
        const bool resumed = number != first_number, is_last = next == end_number;
        const uint end_item = is_last && !resumed ? TILE_ITEMS : first_item + items;
#pragma unroll 1
        for (uint item = first_item + own; open && item < end_item; item += items)
            open =
                shade_block(parked, resumed, is_last, &list, visible, tile, item, &launch, scene, target) ||
                item + items < end_item;
        if (is_last && end_item >= TILE_ITEMS)
            break;
        if (open)
            atomic_or(&list.unfinished[turn], 1u);
        barrier(CLK_LOCAL_MEM_FENCE);

        const bool goes_on = list.unfinished[turn];
        scan = next_scan(scan, found);
        number = goes_on ? next : first_number;
        open = open || !goes_on;
        first_item += goes_on ? 0 : items;
        if (own == 0)
            clear_batch(&list);
    }
}

#endif
