/* What both schedules share: a tile's blocks as the bits of a mask, one draw on one block, and the store. */

#define SHADER_ARGUMENTS                                                                                     \
    const launch_data launch, __global const draw_data *restrict draws, __global const uint *restrict bins,  \
        __global const float4 *restrict data, __global const uint *restrict texels,                          \
        __global uint *restrict target

enum { TILE_BLOCKS = TILE / BLOCK };

/* Spans of blocks run from column and row `xy` up to `zw`. Oclgrind misreads scalar bounds on integer
 * vectors. */
INLINE int4 blocks_around(const int4 box, const int2 tile) {
    return clamp((box - tile.xyxy + (int4)(0, 0, BLOCK - 1, BLOCK - 1)) >> 2, (int4)0, (int4)TILE_BLOCKS);
}

INLINE int4 blocks_within(const int4 box, const int2 tile) {
    return clamp((box - tile.xyxy + (int4)(BLOCK - 1, BLOCK - 1, 0, 0)) >> 2, (int4)0, (int4)TILE_BLOCKS);
}

INLINE uint run_of_bits(const int from, const int to) { return (0xFFu << from) & ~(0xFFu << to) & 0xFFu; }
INLINE uint span_bits(const int4 span) {
    return run_of_bits(span.x, span.z) | run_of_bits(span.y, span.w) << TILE_BLOCKS;
}

/* Bit 8 * row + column stands for each block. */
INLINE ulong block_mask(const int4 span) {
    const ulong columns = run_of_bits(span.x, span.z) * 0x0101010101010101ul;
    return span.y < span.w ? columns >> (64 - 8 * (span.w - span.y)) << 8 * span.y : 0;
}

INLINE ulong blocks_touching(const int4 box, const int2 tile) { return block_mask(blocks_around(box, tile)); }
INLINE ulong blocks_inside(const int4 box, const int2 tile) { return block_mask(blocks_within(box, tile)); }

INLINE ulong core_blocks(__global const draw_data *draw, const int2 tile) {
    const int4 core = convert_int4(draw->core);
    const int notch = (int)(draw->flags >> NOTCH_SHIFT);
    return blocks_inside(core + (int4)(notch, 0, -notch, 0), tile) |
           blocks_inside(core + (int4)(0, notch, 0, -notch), tile);
}

INLINE int lowest_bit(const uint bits) { return (int)popcount(~bits & (bits - 1)); }

INLINE __global const uint *column_bins(const launch_data *launch, __global const uint *bins,
                                        const int2 tile) {
    return bins + (size_t)(tile.x / TILE - launch->binned.x) * launch->line_words;
}

INLINE __global const uint *row_bins(const launch_data *launch, __global const uint *bins, const int2 tile) {
    return bins + (size_t)(launch->binned.z + tile.y / TILE - launch->binned.y) * launch->line_words;
}

/* `at` is the centre of the block's first pixel. */
INLINE void shade_other(block *pixels, const store scene, __global const draw_data *draw, const float2 at,
                        const bool in_core) {
    if (USES(USES_BODY) && (draw->flags & DRAW_BODY))
        shade_body(pixels, scene, draw->detail, at, in_core);
    else if (USES(USES_SHADOW))
        put_shadow(pixels, scene, draw, at,
                   blurred_coverage(scene, RECORD(shadow_data, scene, draw->detail), at));
}

INLINE bool shows_through(const block *pixels, const launch_data *launch) {
    return any_lane(pixels->through >= launch->opaque_below);
}

INLINE colors finished(const block *pixels, const launch_data *launch) {
    const float4 behind = launch->background;
    const colors c = {pixels->r + behind.x * pixels->through, pixels->g + behind.y * pixels->through,
                      pixels->b + behind.z * pixels->through, 1.0f - (1.0f - behind.w) * pixels->through};
    return USES(USES_GENERAL) && (launch->flags & TARGET_ENCODE) ? premultiply(encode(unpremultiply(c))) : c;
}

/* Adding 2^23 rounds to a whole number, and leaves that in the low bits. A blend strays from 0..1 only by
 * rounding, which this absorbs. */
INLINE vu byte_of(const vf value) { return as_unsigned(value * 255.0f + 8388608.0f); }

INLINE vu packed(const colors c, const uint flags) {
    const vu low = byte_of(flags & TARGET_BGRA ? c.b : c.r), high = byte_of(flags & TARGET_BGRA ? c.r : c.b);
    return (low & 255u) | byte_of(c.g) << 8 | high << 16 | byte_of(c.a) << 24;
}

INLINE int target_index(const launch_data *launch, const int2 at) {
    return launch->start + (at.y - launch->window.y) * launch->stride + (at.x - launch->window.x);
}

INLINE bool in_window(const launch_data *launch, const int2 at, const int2 size) {
    const int4 window = launch->window;
    return at.x >= window.x && at.y >= window.y && at.x + size.x <= window.z && at.y + size.y <= window.w;
}

/* The tiled schedule draws into a buffer of its own, in which rows of blocks are aligned. */
INLINE void store_block(const block *pixels, const launch_data *launch, __global uint *target,
                        const int2 at) {
    const colors c = finished(pixels, launch);
    const int first = target_index(launch, at);
    const uint_lanes words = {packed(c, launch->flags)};
    if (!(launch->flags & TARGET_FLOATS) && in_window(launch, at, (int2)(BLOCK, ROWS))) {
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            if (BANDED)
                vstore4(words.row[row], 0, target + (first + row * launch->stride));
            else
                *(__global uint4 *)(target + (first + row * launch->stride)) = words.row[row];
        return;
    }
    const float_lanes r = {saturated(c.r)}, g = {saturated(c.g)}, b = {saturated(c.b)}, a = {saturated(c.a)};
#pragma unroll
    for (int i = 0; i < LANES; i++) {
        const int index = first + (i >> 2) * launch->stride + (i & 3);
        if (!in_window(launch, at + (int2)(i & 3, i >> 2), 1))
            continue;
        if (launch->flags & TARGET_FLOATS)
            vstore4((float4)(r.at[i], g.at[i], b.at[i], a.at[i]), (size_t)index, (__global float *)target);
        else
            target[index] = words.at[i];
    }
}
