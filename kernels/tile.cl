/* What both schedules share: a tile's blocks as the bits of a mask, one draw on one block, and the store. */

#define SHADER_ARGUMENTS                                                                                     \
    const launch_data launch, __global const draw_data *restrict draws, __global uint *restrict bins,        \
        __global const float4 *restrict data, __global const uint *restrict texels,                          \
        __global const float4 *restrict tables, __global uint *restrict target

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

/* Bit 8 * row + column stands for each block. */
INLINE ulong block_mask(const int4 span) {
    const ulong columns = run_of_bits(span.x, span.z) * 0x0101010101010101ul;
    return span.y < span.w ? columns >> (64 - 8 * (span.w - span.y)) << 8 * span.y : 0;
}

INLINE ulong blocks_touching(const int4 box, const int2 tile) { return block_mask(blocks_around(box, tile)); }
INLINE ulong blocks_inside(const int4 box, const int2 tile) { return block_mask(blocks_within(box, tile)); }

/* The core is a cross. Large corners leave much out of that, so it then gains the box whose own corners touch
 * their arcs, 1 - sqrt(1/2) < 5/16 of the way in. */
INLINE ulong core_blocks(__global const draw_data *draw, const int2 tile) {
    const int4 core = convert_int4(draw->core);
    const int notch = (int)(draw->flags >> NOTCH_SHIFT), inset = (5 * notch >> 4) + 1;
    /* Most tiles of a large draw lie well inside it, and a CPU sees that in a few steps. */
    if (BANDED && corner_bits((int4)(tile, -tile - TILE) >= (int4)(core.xy, -core.zw) + notch) == 15)
        return ~0ul;
    const ulong cross = blocks_inside(core + (int4)(notch, 0, -notch, 0), tile) |
                        blocks_inside(core + (int4)(0, notch, 0, -notch), tile);
    return notch > TILE / 2 ? cross | blocks_inside(core + (int4)(inset, inset, -inset, -inset), tile)
                            : cross;
}

#define ROW_MIDDLES (BLOCK * (float8)(STEPS, STEPS + 4.0f) + 0.5f * (BLOCK - 1))

/* In each row, the blocks whose middles lie between two values of x, measured from the tile's first pixel.
 * `from` is at least 0, and `to` at most TILE. */
INLINE ulong blocks_between(const float8 from, const float8 to) {
    /* The first block whose middle is past x, for x in 0..TILE. */
    const float past = 1.0f - 0.5f * (BLOCK - 1) / BLOCK;
    const int8 first = convert_int8((from < TILE ? from : TILE) * (1.0f / BLOCK) + past);
    const int8 end = convert_int8((to > 0.0f ? to : 0.0f) * (1.0f / BLOCK) + past);
    return as_ulong(convert_uchar8((int8)255 << first & ~((int8)255 << end) & 255));
}

/* For each row of blocks, the x at which a line, whose value at the tile's first pixel is 0, enters and
 * leaves the range `low` to `high`. */
INLINE void clip_rows(float8 *from, float8 *to, const float along_x, const float along_y, const float low,
                      const float high) {
    const float inverse = 1.0f / (along_x < 0.0f ? smaller(along_x, -1e-6f) : larger(along_x, 1e-6f));
    const float8 enter = ((along_x < 0.0f ? high : low) - along_y * ROW_MIDDLES) * inverse;
    const float8 leave = ((along_x < 0.0f ? low : high) - along_y * ROW_MIDDLES) * inverse;
    *from = enter > *from ? enter : *from;
    *to = leave < *to ? leave : *to;
}

/* The blocks whose middles lie at most `margin` beyond each edge of a turned box. */
INLINE ulong turned_blocks(const float4 edges, __global const form_data *form, const float margin) {
    float8 from = 0.0f, to = TILE;
    clip_rows(&from, &to, form->cos, form->sin, edges.x - margin, margin - edges.z);
    clip_rows(&from, &to, -form->sin, form->cos, edges.y - margin, margin - edges.w);
    return blocks_between(from, to);
}

/* The blocks whose middles lie within it. */
INLINE ulong oval_blocks(__global const oval_data *oval, const int2 tile) {
    const float8 beyond =
        absolute(ROW_MIDDLES - (oval->middle_y - (float)tile.y - 0.5f)) - (oval->half_height + oval->margin);
    const float8 sine = beyond * (1.0f / oval->radius_y) + 1.0f,
                 square = sine > 0.0f ? 1.0f - sine * sine : 1.0f;
    const float8 reach =
        square >= 0.0f ? (sqrt(square) - 1.0f) * oval->radius_x + (oval->half_width + oval->margin) : -1.0f;
    const float middle = oval->middle_x - (float)tile.x - 0.5f;
    const float8 from = middle - reach, to = middle + reach;
    return blocks_between(from > 0.0f ? from : 0.0f, to < TILE ? to : TILE);
}

typedef struct {
    ulong touched, core;
} block_sets;

/* `bounded` is the blocks that the draw's bounds touch. */
INLINE block_sets blocks_of(const card *c, const store scene, __global const draw_data *draw, const int2 tile,
                            const ulong bounded) {
    block_sets sets = {bounded, 0};
    const bool turned = DRAWS_LAYERS && (c->flags & DRAW_TURNED);
    /* The box of a turned card lies within the core of its clip. */
    const bool boxed = !turned || (DRESSED && (c->flags & CARD_CLIPPED));
    if (boxed && draw->core.z)
        sets.core = core_blocks(draw, tile);
    if (turned) {
        __global const form_data *form = form_of(scene, c->detail);
        const float half_block = 0.5f * (BLOCK - 1) * (magnitude(form->cos) + magnitude(form->sin));
        sets.touched &= turned_blocks(c->edges, form, form->outside + half_block);
        sets.core = turned_blocks(c->edges, form, -form->inside - half_block) & sets.touched &
                    (boxed ? sets.core : ~0ul);
    } else if (DRESSED && c->flags >> NOTCH_SHIFT == OVAL_NOTCH) {
        __global const oval_data *ovals = RECORD(oval_data, scene, c->detail + FORM_OFFSET);
        sets.core = bounded;
#pragma unroll 1
        for (int i = OVAL_BOUNDS;
             sets.core && i <= (c->flags & DRAW_BORDER ? OVAL_INNER_CORE : OVAL_OUTER_CORE); i++) {
            sets.core &= oval_blocks(ovals + i, tile);
            sets.touched = i == OVAL_BOUNDS ? sets.core : sets.touched;
        }
    }
    if (c->flags & DRAW_HOLLOW)
        sets = (block_sets){sets.touched & ~sets.core, 0};
    return sets;
}

/* Draws are numbered front first, from the end of the bins' padding. */
INLINE __global const draw_data *numbered_draw(const launch_data *launch, __global const draw_data *draws,
                                               const uint number) {
    return draws + (32 * launch->line_words - 1 - number);
}

INLINE bool shows_through(const block *pixels, const launch_data *launch) {
#if BANDED
    return any_lane(pixels->through >= launch->opaque_below);
#else
    const float_lanes through = {pixels->through};
    float clearest = through.at[0];
#pragma unroll
    for (int i = 1; i < LANES; i++)
        clearest = fmax(clearest, through.at[i]);
    return clearest >= launch->opaque_below;
#endif
}

INLINE colors finished(const block *pixels, const launch_data *launch) {
    const float4 behind = launch->background;
    const colors c = {pixels->r + behind.x * pixels->through, pixels->g + behind.y * pixels->through,
                      pixels->b + behind.z * pixels->through, 1.0f - (1.0f - behind.w) * pixels->through};
    if (!BLENDS_LIGHT)
        return c;
    return behind.w == 1.0f ? encode(c) : premultiply(encode(unpremultiply(c)));
}

/* Adding 2^23 rounds to a whole number, and leaves that in the low bits. A blend strays from 0..1 only by
 * rounding, which this absorbs. */
INLINE vu byte_of(const vf value) { return as_unsigned(value * 255.0f + 0x1p23f); }

INLINE vu packed(const colors c, const uint flags) {
    const bool swapped = flags & TARGET_BGRA;
    /* Only the lowest byte keeps the bits of 2^23, and the highest takes them away again. Neither kind of
     * device has to choose between red and blue: a GPU shifts and adds in one product, and a CPU shifts by a
     * variable. */
    const vu alpha = as_unsigned(c.a * 255.0f + (0x1p23f + 256.0f - (float)(as_uint(0x1p23f) >> 24))) << 24;
#if BANDED
    return (byte_of(c.r) << (swapped ? 16 : 0)) + (byte_of(c.b) << (swapped ? 0 : 16)) + (byte_of(c.g) << 8) +
           alpha;
#else
    return byte_of(c.r) * (swapped ? 1u << 16 : 1u) + byte_of(c.b) * (swapped ? 1u : 1u << 16) +
           (byte_of(c.g) << 8) + alpha;
#endif
}

INLINE int target_index(const launch_data *launch, const int2 at) {
    return launch->start + (at.y - launch->window.y) * launch->stride + (at.x - launch->window.x);
}

INLINE bool in_window(const launch_data *launch, const int2 at, const int2 size) {
    const int4 window = launch->window;
    return at.x >= window.x && at.y >= window.y && at.x + size.x <= window.z && at.y + size.y <= window.w;
}

/* The tiled schedule draws into a buffer of its own, in which rows of blocks are aligned. */
APART void store_block(const block *pixels, const launch_data *launch, __global uint *target, const int2 at) {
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
    /* A GPU can index no register, and a CPU's compiler takes a tenth longer for the unrolled loop. */
#if BANDED
#pragma unroll 1
#else
#pragma unroll
#endif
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
