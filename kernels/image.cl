/* Images and masks. */

/* A GPU converts integers at an eighth of the rate of its arithmetic. Under the exponent of 2^23, the bits of
 * either half of a word are a float already; and the product's first part cancels exactly. */
INLINE vf channel(const vu words, const uint shift, const uint top) {
#if BANDED
    return to_float(as_signed(words >> shift & top)) * (1.0f / (float)top);
#else
    const uint mask = top << shift % 16;
    const float scale = 1.0f / (float)mask;
    return fma(WIDE_AS(as_float)((words >> (shift & 16) & mask) | as_uint(0x1p23f)), (vf)scale,
               (vf)(-0x1p23f * scale));
#endif
}

INLINE colors premultiplied_texels(colors c, const uint flags) {
    if (flags & PAINT_OPAQUE)
        c.a = 1.0f;
    if (BLENDS_LIGHT)
        return premultiply(decode(flags & PAINT_STRAIGHT_TEXELS ? c : unpremultiply(c)));
    if (flags & PAINT_STRAIGHT_TEXELS)
        return premultiply(c);
    return (colors){least(c.r, c.a), least(c.g, c.a), least(c.b, c.a), c.a};
}

INLINE colors unpacked(const vu words) {
    return (colors){channel(words, 0, 255), channel(words, 8, 255), channel(words, 16, 255),
                    channel(words, 24, 255)};
}

INLINE colors deep_unpacked(const vu rg, const vu ba) {
    return (colors){channel(rg, 0, 65535), channel(rg, 16, 65535), channel(ba, 0, 65535),
                    channel(ba, 16, 65535)};
}

INLINE vu gathered(__global const uint *words, const vi places) {
#if BANDED && defined(__AVX512F__)
    return as_unsigned(
        __builtin_ia32_gathersiv16si((vi)0, (const void *)(size_t)words, places, 0xFFFF, sizeof(uint)));
#else
    uint_lanes lanes = {as_unsigned(places)};
#pragma unroll
    for (int i = 0; i < LANES; i++)
        lanes.at[i] = words[lanes.at[i]];
    return lanes.all;
#endif
}

/* Each texel goes under by itself, so that no sum is held for each lane. */
INLINE void put_texels(block *pixels, __global const paint_data *paint, const colors texels,
                       const vf weight) {
    const uint flags = paint->flags;
    if (flags & PAINT_TINT)
        put_under(pixels, uniform_colors(paint->color), weight * texels.a);
    else if (!BLENDS_LIGHT && (flags & PAINT_OPAQUE))
        put_under(pixels, (colors){texels.r, texels.g, texels.b, 1.0f}, weight);
    else
        put_under(pixels, premultiplied_texels(texels, flags), weight);
}

INLINE colors texels_at(const store scene, __global const paint_data *paint, const vi index) {
    __global const uint *words = scene.texels + paint->texels.first;
    if (!DRAWS_DEEP_TEXELS || !(paint->flags & PAINT_DEEP_TEXELS))
        return unpacked(gathered(words, index));
    return deep_unpacked(gathered(words, 2 * index), gathered(words + 1, 2 * index));
}

/* Below the tier of turned images, x is held for each column and y for each row. */
#if DRAWS_BODIES
typedef vf by_axis;
#define AXIS_INTS to_int
#define FOR_COLUMNS(v) (v)
#define FOR_ROWS(v) (v)
#define STEPS_U lane_u
#define STEPS_V lane_v
#else
typedef float4 by_axis;
#define AXIS_INTS convert_int4
#define FOR_COLUMNS ACROSS
#define FOR_ROWS DOWN
#define STEPS_U(p) ((p).axes.x * STEPS)
#define STEPS_V(p) ((p).axes.w * STEPS)
#endif

INLINE void put_sampled_image(block *pixels, const store scene, __global const paint_data *paint,
                              const float2 at, const vf weight) {
    const position p = position_in(&paint->frame, at);
    /* The lanes are measured from the nearest whole texel, which keeps their precision at its edges. */
    const float2 whole = rounded(p.high), rest = (p.high - whole) + p.low;
    const by_axis u = rest.x + STEPS_U(p), v = rest.y + STEPS_V(p);
    const float blur = paint->flags & PAINT_NEAREST ? 0.0f : 1.0f;
    const by_axis x = whole.x + rounded_down(u), y = whole.y + rounded_down(v),
                  across = (u - rounded_down(u)) * blur, down = (v - rounded_down(v)) * blur;
    const float4 source = convert_float4(paint->texels.source);
#pragma unroll 1
    for (int tap = 0; tap < (paint->flags & PAINT_NEAREST ? 1 : 4); tap++) {
        const float right = (float)(tap & 1), below = (float)(tap >> 1);
        const vi index =
            FOR_ROWS(AXIS_INTS(clamp(y + below, source.y, source.w)) * (int)paint->texels.pitch) +
            FOR_COLUMNS(AXIS_INTS(clamp(x + right, source.x, source.z)));
        put_texels(pixels, paint, texels_at(scene, paint, index),
                   weight * FOR_COLUMNS(absolute(1.0f - right - across)) *
                       FOR_ROWS(absolute(1.0f - below - down)));
    }
}

/* With one texel a pixel, the filter's weights are the same everywhere, and rows are read whole. */
typedef struct {
    __global const uint *words;
    int4 source;
    int pitch, x, y;
    float across, down;
} unit_taps;

INLINE unit_taps taps_of(const store scene, const texels_data texels, const float2 at) {
    const int2 first = convert_int2(at + texels.shift.xy);
    return (unit_taps){scene.texels + texels.first,
                       texels.source,
                       (int)texels.pitch,
                       first.x,
                       first.y,
                       texels.shift.z,
                       texels.shift.w};
}

/* The texels of the block's lanes, and those to their right. Lanes beyond the source take its edge. */
INLINE void unit_texels(const unit_taps *taps, const int y, vu *left, vu *right) {
    const int4 source = taps->source;
    const int4 rows = min(max(y + (int4)(0, 1, 2, 3), source.yyyy), source.wwww) * taps->pitch;
#if BANDED
    const int start = min(max(taps->x, source.x - BLOCK), source.z);
#define RUNS(column)                                                                                         \
    (vu)(LOAD_4(taps->words + (rows.x + (column))), LOAD_4(taps->words + (rows.y + (column))),               \
         LOAD_4(taps->words + (rows.z + (column))), LOAD_4(taps->words + (rows.w + (column))))
    *left = RUNS(start);
    *right = RUNS(start + 1);
    const vi columns = start + to_int(LANE_X);
    if (start < source.x || start + BLOCK > source.z) {
        const vu first = RUNS(source.x).s000044448888cccc, last = RUNS(source.z).s000044448888cccc;
        *left = columns < source.x ? first : columns > source.z ? last : *left;
        *right = columns < source.x ? first : columns >= source.z ? last : *right;
    }
#else
    const int4 columns = taps->x + (int4)(0, 1, 2, 3);
    /* Written so that the compiler sees that three of each row's four reads on the right are those on the
     * left. */
    const int4 own = min(max(columns, source.xxxx), source.zzzz);
    const int4 next = (int4)(own.yzw, min(max(taps->x + BLOCK, source.x), source.z));
    *left = gathered(taps->words, DOWN(rows) + ACROSS(own));
    *right = gathered(taps->words, DOWN(rows) + ACROSS(next));
#endif
}

INLINE vf mask_row(const unit_taps *taps, const int y) {
    vu left, right;
    unit_texels(taps, y, &left, &right);
    return channel(left, 24, 255) * (1.0f - taps->across) + channel(right, 24, 255) * taps->across;
}

INLINE vf unit_mask(const store scene, const texels_data texels, const float2 at) {
    const unit_taps taps = taps_of(scene, texels, at);
    const vf upper = mask_row(&taps, taps.y);
    return taps.down > 0.0f ? upper + (mask_row(&taps, taps.y + 1) - upper) * taps.down : upper;
}

INLINE void put_unit_image(block *pixels, const store scene, __global const paint_data *paint,
                           const float2 at, const vf weight) {
    const unit_taps taps = taps_of(scene, paint->texels, at);
#pragma unroll 1
    for (int row = 0; row <= (taps.down > 0.0f); row++) {
        const vf share = weight * (row ? taps.down : 1.0f - taps.down);
        vu left, right;
        unit_texels(&taps, taps.y + row, &left, &right);
#pragma unroll 1
        for (int column = 0; column <= (taps.across > 0.0f); column++)
            put_texels(pixels, paint, unpacked(column ? right : left),
                       share * (column ? taps.across : 1.0f - taps.across));
    }
}

/* Only a CPU gathers slowly enough for whole rows to be worth their code. */
INLINE void put_image(block *pixels, const store scene, __global const paint_data *paint, const float2 at,
                      const vf weight) {
    if (BANDED && (paint->flags & PAINT_UNIT))
        put_unit_image(pixels, scene, paint, at, weight);
    else
        put_sampled_image(pixels, scene, paint, at, weight);
}
