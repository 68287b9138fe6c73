/* Scaled images on a CPU, which gathers slowly. Where an image is upright, a pixel's column of texels follows
 * from its x alone and its row from its y, so both are worked out once for a tile. */
#if BANDED

/* For each pixel along one side of the tile: its first texel, and the share of the next. */
typedef struct {
    union {
        vi all[TILE / LANES];
        int4 of_block[TILE / BLOCK];
    } texels;
    union {
        vf all[TILE / LANES];
        float4 of_block[TILE / BLOCK];
    } shares;
} grid_axis;

typedef struct image_grid {
    grid_axis columns, rows;
    float4 tint;
    float opacity;
    uint flags;
    __global const paint_data *paint;
    __global const uint *words;
    union {
        vi all[TILE / LANES];
        uint at[TILE];
    } starts[2]; /* of each pixel's row of texels, and of the next */
} image_grid;

/* As in put_sampled_image. A pixel beyond the source takes its edge, and nothing of the next texel. */
INLINE void lay_axis(grid_axis *axis, const float high, const float low, const float step, const float first,
                     const float last) {
    const float whole = rounded(high), rest = (high - whole) + low;
#pragma unroll
    for (int i = 0; i < TILE / LANES; i++) {
        const vf along = rest + step * ((float)(LANES * i) + STRIP_STEPS),
                 texel = whole + rounded_down(along);
        axis->texels.all[i] = to_int(within(texel, first, last));
        axis->shares.all[i] = texel >= first && texel < last ? along - rounded_down(along) : (vf)0.0f;
    }
}

/* For a draw with CARD_IMAGE. Returns whether its image suits a grid. */
INLINE bool lay_grid(image_grid *grid, const store scene, const card *c, const int2 tile) {
    __global const paint_data *paint =
        RECORD(paint_data, own_store(scene, c->detail, c->body.own_offset), c->body.fill);
    if (!(paint->flags & PAINT_GRID))
        return false;
    const position p = position_in(&paint->frame, convert_float2(tile) + 0.5f);
    const float4 source = convert_float4(paint->texels.source);
    lay_axis(&grid->columns, p.high.x, p.low.x, p.axes.x, source.x, source.z);
    lay_axis(&grid->rows, p.high.y, p.low.y, p.axes.w, source.y, source.w);
    grid->flags = paint->flags;
    grid->paint = paint;
    grid->tint = paint->color;
    grid->opacity = c->body.opacity;
    grid->words = scene.texels + paint->texels.first;
#pragma unroll
    for (int i = 0; i < TILE / LANES; i++) {
        const vi rows = grid->rows.texels.all[i], pitch = (int)paint->texels.pitch;
        grid->starts[0].all[i] = rows * pitch;
        grid->starts[1].all[i] = rows * pitch + (pitch & (rows < paint->texels.source.w));
    }
    return true;
}

/* Two rows of a block: the texels of their lanes, and then those to the right of them. */
INLINE vu texel_pairs(__global const uint *upper, __global const uint *lower, const int4 columns) {
#ifdef __AVX512F__
    /* Unless the image is much reduced, one read holds all that a row needs. */
    if (columns.w - columns.x < LANES - 1)
        return as_unsigned(
            __builtin_ia32_vpermi2vard512(as_signed(LOAD_16(upper + columns.x)),
                                          ACROSS(columns - columns.x) + DOWN((int4)(0, LANES, 1, LANES + 1)),
                                          as_signed(LOAD_16(lower + columns.x))));
#endif
#define PAIRS(row)                                                                                           \
    LOAD_2((row) + columns.x), LOAD_2((row) + columns.y), LOAD_2((row) + columns.z), LOAD_2((row) + columns.w)
    const vu pairs = as_unsigned((ulong8)(PAIRS(upper), PAIRS(lower)));
    return (vu)(pairs.even, pairs.odd);
}

INLINE vf byte_at(const vu words, const uint shift) { return to_float(as_signed(words >> shift & 255)); }

/* As put_texels, but `weight` has been divided by 255 in place of each channel. */
INLINE void put_bytes(block *pixels, const image_grid *grid, const vu words, const vf weight) {
    const vf r = byte_at(words, 0), g = byte_at(words, 8), b = byte_at(words, 16), a = byte_at(words, 24);
    if (grid->flags & PAINT_TINT)
        put_under(pixels, uniform_colors(grid->tint), weight * a);
    else if (grid->flags & (PAINT_OPAQUE | PAINT_STRAIGHT_TEXELS))
        put_under(pixels, (colors){r, g, b, 255.0f},
                  grid->flags & PAINT_OPAQUE ? weight : weight * a * (1.0f / 255.0f));
    else
        put_under(pixels, (colors){least(r, a), least(g, a), least(b, a), a}, weight);
}

/* The first texel of each lane of a block, and that to its right, in the upper or the lower row of its four.
 */
INLINE void grid_texels(const image_grid *grid, const uint2 offset, const int below, vu *left, vu *right) {
    const int4 columns = grid->columns.texels.of_block[offset.x / BLOCK];
#define ROW(i) (grid->words + grid->starts[below].at[offset.y + (i)])
    const vu first = texel_pairs(ROW(0), ROW(1), columns), second = texel_pairs(ROW(2), ROW(3), columns);
    *left = (vu)(first.lo, second.lo);
    *right = (vu)(first.hi, second.hi);
}

/* Each channel is left where it lies in its word, which saves a shift. */
INLINE colors with_texels(const colors sum, const vu words, const vf weight) {
    const vi bytes = as_signed(words);
    return add_scaled(
        sum, (colors){to_float(bytes & 0xFF), to_float(bytes & 0xFF00), to_float(bytes & 0xFF0000), 0.0f},
        weight);
}

/* For an opaque image with nothing in front of it. */
INLINE colors opaque_grid_colors(const image_grid *grid, const uint2 offset) {
    const vf across = ACROSS(grid->columns.shares.of_block[offset.x / BLOCK]),
             down = DOWN(grid->rows.shares.of_block[offset.y / BLOCK]);
    vu left, right;
    grid_texels(grid, offset, 0, &left, &right);
    colors sum = uniform_colors(-0.0f);
    if (grid->flags & PAINT_NEAREST) {
        sum = with_texels(sum, left, 1.0f);
    } else {
        const vf both = across * down, upper_right = across - both;
        sum = with_texels(with_texels(sum, left, 1.0f - down - upper_right), right, upper_right);
        grid_texels(grid, offset, 1, &left, &right);
        sum = with_texels(with_texels(sum, left, down - both), right, both);
    }
    return (colors){sum.r * (1.0f / 0xFF), sum.g * (1.0f / 0xFF00), sum.b * (1.0f / 0xFF0000), 1.0f};
}

/* Texels that have 16 bits, or are to be decoded, are taken in full. */
INLINE bool has_slow_texels(const image_grid *grid) {
    return BLENDS_LIGHT || (DRAWS_DEEP_TEXELS && (grid->flags & PAINT_DEEP_TEXELS));
}

/* A pair of deep texels is four words, which one read holds. */
INLINE void slow_texels(const image_grid *grid, const uint2 offset, const int below, colors *left,
                        colors *right) {
    if (!DRAWS_DEEP_TEXELS || !(grid->flags & PAINT_DEEP_TEXELS)) {
        vu left_words, right_words;
        grid_texels(grid, offset, below, &left_words, &right_words);
        *left = unpacked(left_words);
        *right = unpacked(right_words);
        return;
    }
    const int4 columns = 2 * grid->columns.texels.of_block[offset.x / BLOCK];
    uint_lanes words[4];
#pragma unroll
    for (int i = 0; i < ROWS; i++) {
        __global const uint *row = grid->words + 2 * (size_t)grid->starts[below].at[offset.y + (uint)i];
        const uint16 pairs = (uint16)(LOAD_4(row + columns.x), LOAD_4(row + columns.y),
                                      LOAD_4(row + columns.z), LOAD_4(row + columns.w));
        words[0].row[i] = pairs.s048c;
        words[1].row[i] = pairs.s159d;
        words[2].row[i] = pairs.s26ae;
        words[3].row[i] = pairs.s37bf;
    }
    *left = deep_unpacked(words[0].all, words[1].all);
    *right = deep_unpacked(words[2].all, words[3].all);
}

/* `offset` is that of the block within the tile. */
INLINE void put_grid_image(block *pixels, const image_grid *grid, const uint2 offset, vf weight) {
    const bool nearest = grid->flags & PAINT_NEAREST;
    weight *= grid->opacity * (has_slow_texels(grid) ? 1.0f : 1.0f / 255.0f);
    const vf across = nearest ? (vf)0.0f : ACROSS(grid->columns.shares.of_block[offset.x / BLOCK]),
             lower_share = nearest ? (vf)0.0f : weight * DOWN(grid->rows.shares.of_block[offset.y / BLOCK]);
#pragma unroll 1
    for (int below = 0; below <= !nearest; below++) {
        const vf share = below ? lower_share : weight - lower_share;
        if (has_slow_texels(grid)) {
            colors left, right;
            slow_texels(grid, offset, below, &left, &right);
            put_texels(pixels, grid->paint, left, share - share * across);
            put_texels(pixels, grid->paint, right, share * across);
            continue;
        }
        vu left, right;
        grid_texels(grid, offset, below, &left, &right);
        put_bytes(pixels, grid, left, share - share * across);
        if (!nearest)
            put_bytes(pixels, grid, right, share * across);
    }
}

#endif
