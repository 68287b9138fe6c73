/* The GPU's schedule. A work-item owns one block, and a work-group is a tile, or as much of one as the device
 * allows. The group lists the tile's next draws; each item then walks only those that touch its own block,
 * until nothing more shows through it. */
#if !BANDED

/* One item for each word of each line. */
__kernel void bin_draws(const launch_data launch, __global const ushort8 *restrict bounds,
                        __global uint *restrict bins) {
    const uint lines = (uint)(launch.binned.z + launch.binned.w), word = (uint)get_global_id(0) / lines;
    const int line = (int)((uint)get_global_id(0) % lines);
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

/* The smallest scan is one uint2 of bins, so it always fits. */
enum { BATCH = 64, LEAST_SCAN = BATCH / 32, CARD_SHEET = 1 << 15, FLAT = 1 << 16 };

typedef struct {
    card cards[BATCH]; /* in order; a draw that is no card has its number in `detail` */
    uint found[BATCH];
    uint2 cores[BATCH];
    uint spans[BATCH]; /* a bit for each column and each row of blocks that it touches, and FLAT */
    uint count, unfinished;
} batch;

INLINE void note_draws(__local batch *list, uint bits, const uint word) {
    for (; bits; bits &= bits - 1) {
        const uint slot = atomic_inc(&list->count);
        if (slot < BATCH)
            list->found[slot] = 32 * word + (uint)lowest_bit(bits);
    }
}

INLINE void find_draws(__local batch *list, __global const uint *column, __global const uint *row,
                       const uint from, const uint to) {
#pragma unroll 2
    for (uint word = from + 2 * (uint)get_local_id(0); word < to; word += 2 * (uint)get_local_size(0)) {
        const uint2 hits = *(__global const uint2 *)(column + word) & *(__global const uint2 *)(row + word);
        note_draws(list, hits.x, word);
        note_draws(list, hits.y, word + 1);
    }
}

/* Draws were found in any order; each one's place is the number that come before it. */
INLINE void stage_draws(__local batch *list, const uint count, const store scene,
                        __global const draw_data *draws, const int2 tile) {
    for (uint i = (uint)get_local_id(0); i < count; i += (uint)get_local_size(0)) {
        const uint number = list->found[i];
        card c = load_card(scene, draws + number, convert_float2(tile));
        const ulong core = core_blocks(draws + number, tile);
        const int4 span = blocks_around(convert_int4(draws[number].bounds), tile);
        uint rank = 0;
        for (uint k = 0; k < count; k++)
            rank += list->found[k] < number;
        c.detail = is_card(c.flags) ? c.detail : number;
        list->cards[rank] = c;
        list->cores[rank] = as_uint2(core);
        list->spans[rank] =
            span_bits(span) | (USES(USES_SHEETS) && core == ~0ul && is_flat(&list->cards[rank]) ? FLAT : 0);
    }
}

/* The first of each run of flat cards becomes their sheet, and the rest then touch nothing. */
INLINE void fold_runs(__local batch *list, const uint count) {
    for (uint i = (uint)get_local_id(0); i + 1 < count; i += (uint)get_local_size(0)) {
        if (!(list->spans[i] & list->spans[i + 1] & FLAT) || (i && (list->spans[i - 1] & FLAT)))
            continue;
        sheet layers = clear_sheet();
        for (uint k = i; k < count && (list->spans[k] & FLAT); k++)
            fold_under(&layers, &list->cards[k]);
        list->cards[i].folded = layers;
        list->cards[i].flags = CARD_SHEET;
    }
}

INLINE void shade_entry(block *pixels, __local const batch *list, const uint entry, const int2 tile,
                        const int2 offset, const store scene, __global const draw_data *draws) {
    const int bit = offset.y / BLOCK * TILE_BLOCKS + offset.x / BLOCK;
    const bool in_core = ((__local const uint *)&list->cores[entry])[bit >> 5] >> (bit & 31) & 1;
    __local const card *c = &list->cards[entry];
    if (USES(USES_SHEETS) && c->flags == CARD_SHEET) {
        const sheet layers = c->folded;
        shade_sheet(pixels, &layers, convert_float2(offset));
    } else if (is_card(c->flags) || (in_core && (c->flags & BODY_SOLID))) {
        shade_card(pixels, scene, c, convert_float2(tile), convert_float2(offset), in_core);
    } else if (!in_core || (c->flags & DRAW_BODY)) {
        shade_other(pixels, scene, draws + c->detail, convert_float2(tile + offset) + 0.5f, in_core);
    }
}

/* Returns whether more can show through. */
INLINE bool shade_batch(block *pixels, __local const batch *list, const uint count, const int2 tile,
                        const int2 offset, const launch_data *launch, const store scene,
                        __global const draw_data *draws) {
    const uint own = 1u << offset.x / BLOCK | 1u << (TILE_BLOCKS + offset.y / BLOCK);
    for (uint base = 0, before = 0; base < count; base += 32) {
        uint mine = 0;
        for (uint k = 0; k < min(count - base, 32u); k++) {
            const uint span = list->spans[base + k];
            mine |= (uint)((span & own) == own && !(USES(USES_SHEETS) && (span & before & FLAT))) << k;
            before = span;
        }
        for (; mine; mine &= mine - 1) {
            shade_entry(pixels, list, base + (uint)lowest_bit(mine), tile, offset, scene, draws);
            if (!shows_through(pixels, launch))
                return false;
        }
    }
    return true;
}

__kernel void shade_draws(SHADER_ARGUMENTS) {
    __local batch list;
    const store scene = {data, texels};
    const uint items = TILE * TILE / LANES, item = (uint)get_global_id(0) % items;
    const uint turned = (uint)get_global_id(1) + launch.first_row, rows = (uint)get_global_size(1);
    const int2 tile = (launch.window.xy / TILE + (int2)((int)((uint)get_global_id(0) / items),
                                                        (int)(turned < rows ? turned : turned - rows))) *
                      TILE;
    const int2 offset = (int2)((int)(item % TILE_BLOCKS * BLOCK), (int)(item / TILE_BLOCKS * ROWS));
    block pixels = clear_block();
    bool open =
        all(tile + offset < launch.window.zw && tile + offset + (int2)(BLOCK, ROWS) > launch.window.xy);

    for (uint word = 0, scan = launch.scan_words; word < launch.line_words;) {
        if (get_local_id(0) == 0)
            list.count = list.unfinished = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint end = min(word + scan, launch.line_words);
        find_draws(&list, column_bins(&launch, bins, tile), row_bins(&launch, bins, tile), word, end);
        barrier(CLK_LOCAL_MEM_FENCE);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the first item has set it.
        const uint found = list.count, count = found > BATCH ? 0 : found;
        stage_draws(&list, count, scene, draws, tile);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (USES(USES_SHEETS)) {
            fold_runs(&list, count);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        open = open && shade_batch(&pixels, &list, count, tile, offset, &launch, scene, draws);

        /* Too many draws mean a shorter scan of the same place, and few a longer one of the next. */
        word = found > BATCH ? word : end;
        scan = found > BATCH       ? max(scan / 2, (uint)LEAST_SCAN)
               : found < BATCH / 4 ? min(2 * scan, 1u << 24)
                                   : scan;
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
