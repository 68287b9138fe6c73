/* All shading works on a block of 4 x ROWS pixels, one in each lane of a vector. A CPU keeps a block in one
 * register. A GPU's compiler takes the lanes apart, and then shares what depends only on x or only on y. */

#ifndef INLINE
#define INLINE static inline __attribute__((always_inline))
#endif
/* For long code that few blocks need. Apart from its caller, it cannot crowd that out of its registers. */
#define RARE static __attribute__((noinline))
/* For the body of a CPU's kernel. PoCL compiles each kernel three times over, but not what that calls. */
#define ONCE RARE
/* LLVM optimises code again at each level at which it is inlined, so a CPU's long programs are cut into
 * functions. Calls cost a GPU too much for that. */
#if BANDED && TIER >= TIER_PAINTS
#define APART RARE
#else
#define APART INLINE
#endif
#ifndef DRESS
#define DRESS DRESS_ALL
#endif
#ifndef MODES
#define MODES 0
#endif
#define DRAWS_AREAS ((MODES & MODE_AREAS) != 0)
#define BLENDS_LIGHT ((MODES & MODE_LIGHT) != 0)
#define DRAWS_ONCE ((MODES & MODE_ONCE) != 0)
#define DRESSED (DRESS >= DRESS_USUAL)
#define VISITS_CORNERS (DRESS >= DRESS_CORNERS)
#define DRAWS_SHAPED (DRESS == DRESS_ALL)
#define DRAWS_CONICS (DRESS == DRESS_ALL)
#define DRAWS_DEEP_TEXELS (DRESS == DRESS_ALL)
#define DRAWS_LAYERS (TIER >= TIER_LAYERS)
#define DRAWS_PAINTS (TIER >= TIER_PAINTS)
#define DRAWS_BODIES (TIER >= TIER_BODIES)
#define DRAWS_ANY (TIER >= TIER_ANY)
#define IS_PROGRAM(tier, dress) (TIER == (tier) && DRESS == (dress))
#define LANES (4 * ROWS)

#if ROWS == 4
#define WIDE_AS(name) name##16
#define ACROSS(v) (v).s0123012301230123
#define DOWN(v) (v).s0000111122223333
#elif ROWS == 2
#define WIDE_AS(name) name##8
#define ACROSS(v) (v).s01230123
#define DOWN(v) (v).s00001111
#else
#define WIDE_AS(name) name##4
#define ACROSS(v) (v)
#define DOWN(v) (v).s0000
#endif

/* Where a tile's working data lies. A GPU reads each field from local memory when it needs it, which saves
 * registers. */
#if BANDED
#define STAGED __private
#else
#define STAGED __local
#endif

typedef WIDE_AS(float) vf;
typedef WIDE_AS(int) vi;
typedef WIDE_AS(uint) vu;
#define to_float WIDE_AS(convert_float)
#define to_int WIDE_AS(convert_int)
#define as_signed WIDE_AS(as_int)
#define as_unsigned WIDE_AS(as_uint)

#define STEPS ((float4)(0.0f, 1.0f, 2.0f, 3.0f))
#define LANE_X ACROSS(STEPS)
#define LANE_Y DOWN(STEPS)

#define TINY 1e-30f

/* A smaller radius cuts less than 1e-8 of a pixel. */
#define LEAST_ROUND 1e-4f

/* No lane is farther than this from the first: 3 * sqrt(2), rounded up. */
#define BLOCK_SPAN 4.25f
/* Nor than this from the middle of its block. */
#define BLOCK_RADIUS (0.5f * BLOCK_SPAN)

typedef union {
    vf all;
    float at[LANES];
} float_lanes;

typedef union {
    vu all;
    uint at[LANES];
    uint4 row[ROWS];
} uint_lanes;

/* Each kind of device has its own fewest instructions for these. */
#if BANDED
INLINE vf most(const vf a, const vf b) { return a > b ? a : b; }
INLINE vf least(const vf a, const vf b) { return a < b ? a : b; }
INLINE vf saturated(const vf a) { return least(most(a, 0.0f), 1.0f); }
#else
INLINE vf most(const vf a, const vf b) { return fmax(a, b); }
INLINE vf least(const vf a, const vf b) { return fmin(a, b); }
INLINE vf saturated(const vf a) { return clamp(a, 0.0f, 1.0f); }
#endif

#if !BANDED
INLINE vf inverse_root(const vf positive) { return rsqrt(positive); }
INLINE vf quick_root(const vf positive) { return positive * rsqrt(positive); }
INLINE vf rough_root(const vf positive) { return quick_root(positive); }
INLINE vf rough_fourth_root(const vf positive) { return rsqrt(rsqrt(positive)); }
#elif defined(__AVX512F__)
/* The estimate is good to 14 bits, and one step of Newton's method doubles that. */
INLINE vf rough_inverse_root(const vf positive) {
    return __builtin_ia32_rsqrt14ps512_mask(positive, positive, 0xFFFF);
}

INLINE vf rough_root(const vf positive) { return positive * rough_inverse_root(positive); }
INLINE vf rough_fourth_root(const vf positive) { return rough_inverse_root(rough_inverse_root(positive)); }

INLINE vf inverse_root(const vf positive) {
    const vf inverse = rough_inverse_root(positive);
    return inverse + (1.0f - positive * inverse * inverse) * (0.5f * inverse);
}

INLINE vf quick_root(const vf positive) {
    const vf inverse = rough_inverse_root(positive), root = positive * inverse;
    return root + (positive - root * root) * (0.5f * inverse);
}
#else
INLINE vf inverse_root(const vf positive) { return 1.0f / sqrt(positive); }
INLINE vf quick_root(const vf positive) { return sqrt(positive); }
INLINE vf rough_root(const vf positive) { return sqrt(positive); }
INLINE vf rough_fourth_root(const vf positive) { return sqrt(sqrt(positive)); }
#endif

/* PoCL spells these out in a dozen instructions, or calls a function, where x86 has one. */
#if BANDED && defined(__SSE4_1__) && __clang_major__ >= 14
#define rounded_down __builtin_elementwise_floor
#define rounded __builtin_elementwise_roundeven
#define absolute __builtin_elementwise_abs
#else
#define rounded_down floor
#define rounded rint
#define absolute fabs
#endif

INLINE vf within(const vf a, const vf low, const vf high) { return least(most(a, low), high); }
INLINE vf one_if(const vi condition) { return condition ? (vf)1.0f : (vf)0.0f; }
INLINE vf smoothed(const vf t) { return t * t * (3.0f - 2.0f * t); }
INLINE vf norm(const vf x, const vf y) { return sqrt(x * x + y * y); }
INLINE vf quick_norm(const vf x, const vf y) { return quick_root(x * x + (y * y + TINY)); }
INLINE float larger(const float a, const float b) { return a > b ? a : b; }
INLINE float smaller(const float a, const float b) { return a < b ? a : b; }

/* What is worked out together where a GPU gains nothing from a whole block: a CPU's vector, or else one
 * value. */
#if BANDED
typedef vf strip;
#define STRIP_LANES LANES
#define STRIP_STEPS (LANE_X + BLOCK * LANE_Y)
#else
typedef float strip;
#define STRIP_LANES 1
#define STRIP_STEPS 0.0f
#endif

INLINE float largest_of(const float4 v) { return larger(larger(v.x, v.y), larger(v.z, v.w)); }
INLINE float magnitude(const float a) { return larger(a, -a); }
INLINE int lowest_bit(const uint bits) { return (int)popcount(~bits & (bits - 1)); }
INLINE int lowest_long_bit(const ulong bits) { return (int)popcount(~bits & (bits - 1)); }
/* A CPU would guess the choices wrongly, and a GPU can index no register. */
INLINE float component(const float4 v, const int i) {
#if BANDED
    return ((const float *)&v)[i];
#else
    return i == 0 ? v.x : i == 1 ? v.y : i == 2 ? v.z : v.w;
#endif
}

/* x86 turns a comparison into a mask of bits in one step, and OpenCL C has no word for that. */
INLINE uint lane_bits(const vi condition) {
#if BANDED && defined(__AVX512DQ__)
    return __builtin_ia32_cvtd2mask512(condition);
#elif BANDED && defined(__AVX__)
    return (uint)(__builtin_ia32_movmskps256(as_float8(condition.lo)) |
                  __builtin_ia32_movmskps256(as_float8(condition.hi)) << 8);
#else
    const uint_lanes lanes = {as_unsigned(condition)};
    uint bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= lanes.at[i] & 1u << i;
    return bits;
#endif
}

INLINE uint corner_bits(const int4 condition) {
#if BANDED && defined(__AVX__)
    return (uint)__builtin_ia32_movmskps(as_float4(condition));
#else
    return (uint)((condition.x & 1) | (condition.y & 2) | (condition.z & 4) | (condition.w & 8));
#endif
}

/* PoCL's own prefetch does nothing. */
#if BANDED && defined(__AVX__)
INLINE bool any_lane(const vi condition) { return lane_bits(condition) != 0; }
#define FETCH_LATER(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)
#define FETCH_SOON(address) __builtin_prefetch((const void *)(size_t)(address))
#else
INLINE bool any_lane(const vi condition) {
    const uint_lanes lanes = {as_unsigned(condition)};
    bool found = false;
#pragma unroll
    for (int i = 0; i < LANES; i++)
        found |= lanes.at[i] != 0;
    return found;
}
#define FETCH_LATER(address) ((void)0)
#define FETCH_SOON(address) prefetch((__global const float4 *)(address), 1)
#endif

/* PoCL's vload and vstore move a word or two at a time, so a CPU goes through types with less alignment. */
#if BANDED && defined(__clang__) && defined(__SSE2__)
typedef uint4 loose_uint4 __attribute__((aligned(4)));
typedef ulong loose_ulong __attribute__((aligned(4)));
typedef uint16 loose_uint16 __attribute__((aligned(4)));
#define LOAD_2(address) (*(__global const loose_ulong *)(address))
#define LOAD_4(address) (*(__global const loose_uint4 *)(address))
#define LOAD_16(address) (*(__global const loose_uint16 *)(address))
#define STORE_16(words, address) (*(__global loose_uint16 *)(address) = (words))
/* Copies a whole line of the cache, which goes to memory without being read first. */
INLINE void stream_line(const uint *from, __global uint *to) {
    const uint16 words = *(const loose_uint16 *)from;
    __builtin_nontemporal_store(words, (__global uint16 *)to);
}
#define END_STREAM() __builtin_ia32_sfence()
#else
#define LOAD_2(address) as_ulong(vload2(0, address))
#define LOAD_4(address) vload4(0, address)
#define STORE_16(words, address) vstore16(words, 0, address)
INLINE void stream_line(const uint *from, __global uint *to) { vstore16(vload16(0, from), 0, to); }
#define END_STREAM() ((void)0)
#endif

typedef struct {
    vf r, g, b, a;
} colors;

INLINE colors uniform_colors(const float4 c) { return (colors){c.x, c.y, c.z, c.w}; }
INLINE colors scaled(const colors c, const vf k) { return (colors){c.r * k, c.g * k, c.b * k, c.a * k}; }

INLINE colors add_scaled(const colors sum, const colors c, const vf k) {
    return (colors){sum.r + c.r * k, sum.g + c.g * k, sum.b + c.b * k, sum.a + c.a * k};
}

INLINE colors chosen(const vi condition, const colors yes, const colors no) {
    return (colors){condition ? yes.r : no.r, condition ? yes.g : no.g, condition ? yes.b : no.b,
                    condition ? yes.a : no.a};
}

/* Draws arrive front first: a block has the colour so far, and how much of what follows shows through. */
typedef struct {
    vf r, g, b, through;
} block;

INLINE block clear_block(void) { return (block){0.0f, 0.0f, 0.0f, 1.0f}; }

INLINE void put_under(block *pixels, const colors c, const vf weight) {
    pixels->r += c.r * weight;
    pixels->g += c.g * weight;
    pixels->b += c.b * weight;
    pixels->through -= c.a * weight;
}

/* Where a block is: its first pixel within the tile and in the frame, and that pixel's centre. */
typedef struct {
    float2 offset;
    int2 pixel;
    float2 at;
} site;

INLINE site site_at(const int2 tile, const int2 offset, const float2 float_offset) {
    return (site){float_offset, tile + offset, convert_float2(tile) + float_offset + 0.5f};
}

/* What the draws refer to. */
typedef struct {
    __global const float4 *data;
    __global const uint *texels;
    __global const float4 *tables;
    const struct image_grid *grid; /* of the draw in hand, if a CPU has made one; see grid.cl */
} store;

#define RECORD(type, scene, offset) ((__global const type *)((scene).data + (offset)))
