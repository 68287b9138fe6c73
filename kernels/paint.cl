/* Colours, gradients and images. */

INLINE vf raised(const vf x, const float power) { return exp2(log2(most(x, 1e-6f)) * power); }

INLINE vf decoded(const vf encoded) {
    const vf v = saturated(encoded);
    return v <= 0.04045f ? v / 12.92f : raised((v + 0.055f) / 1.055f, 2.4f);
}

INLINE vf encoded(const vf light) {
    const vf v = saturated(light);
    return v <= 0.0031308f ? v * 12.92f : 1.055f * raised(v, 1.0f / 2.4f) - 0.055f;
}

static __attribute__((noinline)) colors decode(const colors c) {
    return (colors){decoded(c.r), decoded(c.g), decoded(c.b), c.a};
}

static __attribute__((noinline)) colors encode(const colors c) {
    return (colors){encoded(c.r), encoded(c.g), encoded(c.b), c.a};
}

INLINE colors premultiply(const colors c) { return (colors){c.r * c.a, c.g * c.a, c.b * c.a, c.a}; }
INLINE colors in_range(const colors c) {
    return (colors){saturated(c.r), saturated(c.g), saturated(c.b), saturated(c.a)};
}

INLINE colors unpremultiply(const colors c) {
    const vf inverse = c.a > 1e-30f ? 1.0f / c.a : (vf)0.0f;
    return (colors){c.r * inverse, c.g * inverse, c.b * inverse, c.a};
}

/* Oklab stops are held as the cube roots of their cone responses, which mix as Lab does. */
INLINE colors from_cone_roots(const colors c) {
    const vf l = c.r * c.r * c.r, m = c.g * c.g * c.g, s = c.b * c.b * c.b;
    return (colors){4.0767416621f * l - 3.3077115913f * m + 0.2309699292f * s,
                    -1.2684380046f * l + 2.6097574011f * m - 0.3413193965f * s,
                    -0.0041960863f * l - 0.7034186147f * m + 1.7076147010f * s, c.a};
}

INLINE colors finish_mix(colors c, const uint flags) {
    if (!(flags & PAINT_MIXED_STRAIGHT))
        c = unpremultiply(c);
    if (flags & PAINT_MIXED_OKLAB)
        c = from_cone_roots(c);
    if (!(flags & (PAINT_MIXED_OKLAB | PAINT_MIXED_LINEAR)))
        c = flags & PAINT_LINEAR_LIGHT ? decode(c) : c;
    else if (flags & PAINT_LINEAR_LIGHT)
        c = (colors){saturated(c.r), saturated(c.g), saturated(c.b), c.a};
    else
        c = encode(c);
    return flags & PAINT_KEEP_STRAIGHT ? c : premultiply(in_range(c));
}

INLINE colors gradient_colors(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags;
    const position p = position_in(&paint->frame, at);
    wide t = flags & PAINT_RADIAL ? wide_norm(wide_u(p), wide_v(p)) : wide_u(p);
    if (flags & (PAINT_REPEAT | PAINT_REFLECT)) {
        t = wide_sum(t, (wide){flags & PAINT_REPEAT ? -wide_floor(t) : -2.0f * rint(0.5f * t.high), 0.0f});
        t = (wide){fabs(t.high), t.high < 0.0f ? -t.low : t.low};
    }
    colors c = uniform_colors(0.0f);
    for (uint i = 0; i < paint->count; i++) {
        __global const segment_data *segment = RECORD(segment_data, scene, paint->first) + i;
        const vf past = wide_difference(t, wide_of(segment->start, segment->start_low));
        const vi reached = i ? past >= 0.0f : (vi)(-1);
        if (!any_lane(reached))
            break;
        const vf share =
            segment->inverse_width == 0.0f ? one_if(past >= 0.0f) : past * segment->inverse_width;
        c = chosen(reached,
                   add_scaled(uniform_colors(segment->color), uniform_colors(segment->color_change),
                              flags & PAINT_UNCLAMPED ? share : saturated(share)),
                   c);
    }
    const uint unusual = PAINT_UNCLAMPED | PAINT_MIXED_STRAIGHT | PAINT_MIXED_LINEAR | PAINT_MIXED_OKLAB |
                         PAINT_KEEP_STRAIGHT | PAINT_LINEAR_LIGHT;
    return USES(USES_GENERAL) && (flags & unusual) ? finish_mix(c, flags) : c;
}

INLINE vf channel(const vu words, const uint shift, const uint top) {
    return to_float(as_signed(words >> shift & top)) * (1.0f / (float)top);
}

INLINE colors premultiplied_texels(colors c, const uint flags) {
    if (flags & PAINT_OPAQUE)
        c.a = 1.0f;
    if (USES(USES_GENERAL) && (flags & PAINT_LINEAR_LIGHT))
        return premultiply(decode(flags & PAINT_STRAIGHT_TEXELS ? c : unpremultiply(c)));
    if (flags & PAINT_STRAIGHT_TEXELS)
        return premultiply(c);
    return (colors){least(c.r, c.a), least(c.g, c.a), least(c.b, c.a), c.a};
}

INLINE colors unpacked(const vu words) {
    return (colors){channel(words, 0, 255), channel(words, 8, 255), channel(words, 16, 255),
                    channel(words, 24, 255)};
}

INLINE vu gathered(__global const uint *words, const vi places) {
    uint_lanes lanes = {as_unsigned(places)};
#pragma unroll
    for (int i = 0; i < LANES; i++)
        lanes.at[i] = words[lanes.at[i]];
    return lanes.all;
}

INLINE colors sampled_texels(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags;
    const position p = position_in(&paint->frame, at);
    const wide u = wide_u(p), v = wide_v(p);
    const vf x = wide_floor(u), y = wide_floor(v);
    const vf across = saturated((u.high - x) + u.low), down = saturated((v.high - y) + v.low);
    const float4 source = convert_float4(paint->texels.source);
    __global const uint *words = scene.texels + paint->texels.first;
    colors sum = uniform_colors(0.0f);
#pragma unroll 1
    for (int tap = 0; tap < (flags & PAINT_NEAREST ? 1 : 4); tap++) {
        const vi index =
            to_int(within(y + (float)(tap >> 1), source.y, source.w)) * (int)paint->texels.pitch +
            to_int(within(x + (float)(tap & 1), source.x, source.z));
        colors c;
        if (USES(USES_GENERAL) && (flags & PAINT_DEEP_TEXELS)) {
            const vu rg = gathered(words, 2 * index), ba = gathered(words + 1, 2 * index);
            c = (colors){channel(rg, 0, 65535), channel(rg, 16, 65535), channel(ba, 0, 65535),
                         channel(ba, 16, 65535)};
        } else {
            c = unpacked(gathered(words, index));
        }
        const vf weight = (tap & 1 ? across : 1.0f - across) * (tap & 2 ? down : 1.0f - down);
        sum = add_scaled(sum, premultiplied_texels(c, flags), flags & PAINT_NEAREST ? (vf)1.0f : weight);
    }
    return sum;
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
    *left = gathered(taps->words, DOWN(rows) + ACROSS(clamp(columns, source.xxxx, source.zzzz)));
    *right = gathered(taps->words, DOWN(rows) + ACROSS(clamp(columns + 1, source.xxxx, source.zzzz)));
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

INLINE colors unit_image(const store scene, __global const paint_data *paint, const float2 at) {
    const unit_taps taps = taps_of(scene, paint->texels, at);
    colors sum = uniform_colors(0.0f);
    for (int row = 0; row <= (taps.down > 0.0f); row++) {
        const float weight = row ? taps.down : 1.0f - taps.down;
        vu left, right;
        unit_texels(&taps, taps.y + row, &left, &right);
        sum = add_scaled(sum, premultiplied_texels(unpacked(left), paint->flags & ~PAINT_LINEAR_LIGHT),
                         weight * (1.0f - taps.across));
        if (taps.across > 0.0f)
            sum = add_scaled(sum, premultiplied_texels(unpacked(right), paint->flags & ~PAINT_LINEAR_LIGHT),
                             weight * taps.across);
    }
    return sum;
}

INLINE colors image_colors(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags;
    const colors c = flags & PAINT_UNIT ? unit_image(scene, paint, at) : sampled_texels(scene, paint, at);
    const float4 tint = paint->color;
    if (USES(USES_GENERAL) && (flags & PAINT_KEEP_STRAIGHT))
        return flags & PAINT_TINT ? (colors){tint.x, tint.y, tint.z, tint.w * c.a} : unpremultiply(c);
    return flags & PAINT_TINT ? scaled(uniform_colors(tint), c.a) : c;
}

INLINE colors paint_colors(const store scene, const uint offset, const float2 at) {
    __global const paint_data *paint = RECORD(paint_data, scene, offset);
    if (paint->flags & PAINT_IMAGE)
        return image_colors(scene, paint, at);
    if (paint->flags & (PAINT_LINEAR | PAINT_RADIAL))
        return gradient_colors(scene, paint, at);
    return uniform_colors(paint->color);
}
