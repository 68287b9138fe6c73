/* A packed scene, as the host writes it and the kernels read it. This file is both C and OpenCL C.
 *
 * Lengths are device pixels. A value with a `low` partner is the sum of two floats, since one float cannot
 * place an edge 16,384 pixels away to a small part of an LSB. Offsets into the data are counted in float4s. A
 * draw's `detail` counts from the start of the buffer, and the offsets within its records from that of its
 * batch. */
#ifndef KERNELS_LAYOUT_H
#define KERNELS_LAYOUT_H

#ifdef __OPENCL_C_VERSION__
typedef uchar uint8_t;
typedef int int32_t;
typedef uint uint32_t;
#else
#include <stdint.h>
typedef struct {
    _Alignas(16) float x;
    float y, z, w;
} float4;
typedef struct {
    _Alignas(16) int32_t x;
    int32_t y, z, w;
} int4;
typedef struct {
    _Alignas(8) uint16_t x;
    uint16_t y, z, w;
} ushort4;
#endif

enum {
    TILE = 32,
    BLOCK = 4,
    BIN_CHUNK_WORDS = 16,            /* each line of bins is a whole number of these */
    BIN_GROUP_LINES = 128,           /* a work-group of a GPU bins a chunk of this many */
    LEAST_STREAMED_PIXELS = 1 << 20, /* a CPU stores a window this large past its cache */
    PLAIN_RADIUS = 1024, /* up to here, one float holds a corner to 0.1 LSB under a ramp of one pixel */
    EXACT_RADIUS = 256   /* and up to here under any ramp, or for its area */
};

/* The kernels are compiled once for each tier, and each draws all that those below it do. A higher tier needs
 * more registers, so a GPU gives each tile to the lowest that can draw it. */
#define TIER_CARDS 0  /* upright cards, and upright boxes */
#define TIER_LAYERS 1 /* cards that are turned or feathered; tabled shadows; sheets */
#define TIER_PAINTS 2 /* masks, images, colour spaces and shaped boxes; sheets of any gradient */
#define TIER_BODIES 3 /* turned outlines and images, knobs, and any other shadows */
#define TIER_ANY 4    /* huge corners, chords, hard edges and the rest */
#define TIER_COUNT 5

/* Some code slows the draws that do not need it, so each tier but the highest is also compiled with less.
 * Each dress has all that those before it have. */
#define DRESS_NONE 0    /* it hands on any draw with DRAW_DRESSED, and below TIER_PAINTS it has no clips */
#define DRESS_CORNERS 1 /* any clips of cards, and visits for any four radii */
#define DRESS_USUAL 2   /* outline records, turned clips and areas, and any paint but a conic gradient */
#define DRESS_ALL 3     /* conic gradients, superellipses and texels of 16 bits */

/* What is settled for all of a scene's draws, whatever they are. A program has the code only of its own
 * modes. */
#define MODE_AREAS 1 /* some outlines cover their true areas */
#define MODE_LIGHT 2 /* draws blend in linear light, which is encoded at the end */
#define MODE_ONCE 4  /* a CPU draws one frame, so quicker loops would not repay their compiling */
#define MODE_SETS 8

enum {
    DRAW_BODY =
        1 << 0, /* its outlines are records; a draw without this is a card: a rect with round corners */
    DRAW_SHADOW =
        1 << 1, /* it is a tabled or turned shadow, and its outline is that of the shape that casts it */
    DRAW_TIER_SHIFT = 2, /* three bits hold the tier that it needs */
    DRAW_TIER_BITS = 7 << DRAW_TIER_SHIFT,
    DRAW_SOLID = 1 << 5,  /* its core is all `color` */
    DRAW_HOLLOW = 1 << 6, /* it draws nothing in its core */
    DRAW_OPAQUE = 1 << 7, /* its core hides all behind it */
    DRAW_TURNED = 1 << 8, /* it has form_data, with which `edges` say more than `bounds` and `core` */
    DRAW_BORDER = 1 << 9,
    CARD_GRADIENT = 1 << 10,
    CARD_SMOOTH = 1 << 11,
    CARD_AREA = 1 << 12,
    CARD_SHARP = 1 << 13,     /* its innermost radius is under half a pixel, or a K is below 1 */
    CARD_MASK = 1 << 14,      /* `detail` is texels_data, whose alpha masks the colour */
    CARD_CORNERS = 1 << 15,   /* it has form_data, with a radius for each corner */
    CARD_CLIPPED = 1 << 16,   /* clip_data follows any form */
    CARD_WIDTHS = 1 << 17,    /* its inner outline_data follows any clip, and `border` is the widest side */
    PAINTED_FILL = 1 << 18,   /* `detail` is body_data, which has the fill's paint */
    PAINTED_BORDER = 1 << 19, /* and the border's too */
    CARD_FORMED = 1 << 20,    /* it has form_data, and each lane takes its axes and radius from that */
    BODY_SHADOWS = 1 << 21,
    CARD_SHAPED = 1 << 22,                       /* it has a superellipse, and shapes_data follows any clip */
    BODY_STRAIGHT_MIX = DRAW_BODY | CARD_SHAPED, /* no bit is left, so a body takes that one for this */
    CARD_IMAGE = 1 << 23,                        /* its painted fill is an image, and it has no other paint */
    DRAW_DRESSED = 1 << 24,                      /* see DRESS_NONE */
    NOTCH_SHIFT = 25, /* the bits from here hold the side of a square that each corner of the core lacks */
    OVAL_NOTCH = 127, /* or this, for a body that has ovals in place of a core */

    /* All that shading reads; the plainest card has none. */
    DRAW_KINDS = DRAW_BODY | DRAW_SHADOW | DRAW_TURNED | DRAW_BORDER | CARD_GRADIENT | CARD_SMOOTH |
                 CARD_AREA | CARD_SHARP | CARD_MASK | CARD_CORNERS | CARD_CLIPPED | CARD_WIDTHS |
                 PAINTED_FILL | PAINTED_BORDER | CARD_FORMED | BODY_SHADOWS | CARD_SHAPED | CARD_IMAGE
};
#define DRAW_TIER(flags) ((int32_t)(((flags)&DRAW_TIER_BITS) >> DRAW_TIER_SHIFT))
#define HAS_STRAIGHT_MIX(flags) (((flags)&BODY_STRAIGHT_MIX) == BODY_STRAIGHT_MIX)

/* Draws are stored back first, so that adding a shape moves no others, and shaded front first. Boxes and
 * edges are left, top, right, bottom. */
typedef struct {
    ushort4 bounds;
    ushort4 core; /* the pixels that the fill alone covers, wholly; a shadow is hidden there */
    /* How far a pixel whose corner is on that side of `bounds` lies beyond each edge; if the draw is turned,
     * how far the first pixel of `bounds` does. Those of an upright body are whole pixels that hold its
     * outline. */
    float4 edges;
    float4 color; /* premultiplied, with opacity */
    union {
        float radius; /* of a card */
        float gain;   /* of one with CARD_FORMED: the slope of its ramps */
    };
    union {
        float border; /* of a card */
        float work;   /* of a body: about what a pixel costs, where a card's costs 1 */
    };
    uint32_t flags, detail;
} draw_data;

typedef struct {
    float4 border_color;
    float4 color_change; /* across the gradient */
    float start, along_x,
        along_y;        /* the position on the gradient at the corner of `bounds`, and its slopes */
    float border_alpha; /* without opacity */
} trim_data;

/* Part of a texture. With one texel for each pixel, `shift` leads from a pixel's centre to its first texel,
 * and then holds the filter's weights for the next column and row. */
typedef struct {
    int4 source; /* the first and last texel in x and y */
    float4 shift;
    uint32_t first, pitch, unused[2]; /* the texture's first word, and its width */
} texels_data;

/* Follows the record at a draw's `detail`. */
typedef struct {
    float4 radii; /* clockwise from the top left */
    float cos, sin;
    /* It covers nothing this far beyond an edge, and its core is what lies this far within all of them. */
    float outside, inside;
} form_data;

/* An upright box with one ellipse for all four corners, moved out by a square of half side `margin`. */
typedef struct {
    float middle_x, middle_y, half_width, half_height;
    float radius_x, radius_y, margin, unused;
} oval_data;

/* These follow a body's record, if its corners are so large that boxes say little about it. Only one with a
 * border has the last. */
enum { OVAL_BOUNDS, OVAL_OUTER_CORE, OVAL_INNER_CORE };

/* Over longer bounds than this, one float cannot place the edges of a turned card to 0.1 LSB. */
enum { LONGEST_PLAIN_TURN = 1536 };
#define HAS_LONG_TURN(bounds)                                                                                \
    ((bounds).z - (bounds).x > LONGEST_PLAIN_TURN || (bounds).w - (bounds).y > LONGEST_PLAIN_TURN)

/* So such a card has this after its form. Its `edges` and the coarse turn are multiples of 1 / COARSE_STEPS,
 * with which the sums and products of whole pixels are exact; the rest is too small for its rounding to
 * matter. */
enum { COARSE_STEPS = 128 };
typedef struct {
    float4 edges_rest;
    float coarse_cos, coarse_sin, cos_rest, sin_rest;
} long_turn_data;

/* A card's one mask, which has one radius. An upright one is placed from two pixels, so that one float holds
 * its edges however far apart they are. */
typedef struct {
    float4 origins; /* the centres of those pixels */
    float4 centres; /* how far the first lies beyond its corners' centres to the left and top, and the second
                       to the right and bottom */
    float radius, cos, sin, unused;
} clip_data;

/* A fan goes in a power of two of sectors from a superellipse's side to its diagonal; fan.cl has the words.
 * It is four runs, each with a float4 for every sector. */
enum {
    FAN_SPOKES,  /* its first normal's slope and crossing, the bound under which F rises to that normal, and
                    its lean */
    FAN_SPANS,   /* that slope and crossing again, and how much each gains over the sector */
    FAN_REACHES, /* the reach as a cubic in the share of the sector, from the constant term up */
    FAN_LEANS,   /* that lean again, and how much it gains; and where the whole arc meets its diagonal */
    FAN_RUNS
};

/* See notch.cl. u rises along a table, and the slope is that of v from here on. */
#define NOTCH_AREA_UNIT 0x1p-32f
typedef struct {
    float u, v, slope;
    int32_t area; /* P(u), in those units */
} notch_point;

/* A card's corners. Each has a fan, or with CARD_AREA a table of its notch (notch.cl). */
typedef struct {
    struct {
        int32_t offset; /* from this record */
        uint32_t count; /* of the fan's sectors, or of the table's points; 0 for squircle.cl */
    } corners[4];
} shapes_data;

/* Maps a device point to axes.xy * x + axes.zw * y + origin.xy; origin.zw is the low part. */
typedef struct {
    float4 axes, axes_low, origin;
} frame_data;

enum {
    OUTLINE_EMPTY = 1,
    OUTLINE_INVERT = 2,
    OUTLINE_TURNED = 4,
    OUTLINE_GENERAL = 8, /* corners that are not circular, or are large, or past the middle */
    OUTLINE_KNOB = 16,
    OUTLINE_QUADRANT = 32,
    OUTLINE_SMOOTH = 64,
    OUTLINE_HARD = 128,
    OUTLINE_AREA = 256,
    OUTLINE_IF_ROUNDED = 512,
    OUTLINE_QUAD = 1024,
    OUTLINE_TWO_RAMPS = 2048,
    OUTLINE_PLAIN = 4096,      /* box.cl can draw it */
    OUTLINE_PLAIN_KNOB = 8192, /* plain_knob_distance can */
    OUTLINE_SHAPED_SHIFT = 14  /* four bits from here say which corners are superellipses */
};

/* Corners run clockwise from the top left. `grow` is part of the edges and radii wherever the corners are
 * circular; a radius that it has made negative gives the mitred distance of a shrunk square corner. */
typedef struct {
    frame_data frame;
    float4 edges, edges_low;
    float4 radii_x, radii_y;
    float split_x, split_y; /* the quadrants meet where left less right, and top less bottom, equal these */
    float gain, bias; /* coverage is bias - gain * distance, before clamping and smoothing; a plain outline
                         has its `grow` in this */
    float grow, reach, quad;
    uint32_t flags;
    uint32_t curves; /* four corner_data, or one knob_data; a plain outline has them only if it is shaped */
    uint32_t polygon;
    union {
        uint32_t newton_steps; /* if it is plain: those that its elliptical corners need */
        uint32_t polygon_count;
    };
    union {
        float corner_margin;     /* if it is plain: a corner matters this far outside the box of its radii */
        uint32_t corner_outline; /* with OUTLINE_TWO_RAMPS: the same outline, with the ramp of its corners */
    };
} outline_data;

/* Each float4 is x, y and then their low parts, as are the points of a table of chords. Those run along the
 * unit curve from (1, 0) to (0, 1), and then by (1, 1) back to the start. */
enum { NOTCH_SIDES = 2 };
typedef struct {
    float4 centre;
    union {
        float4 inverse_radii;
        float4 radii; /* of a superellipse; only that has the rest */
    };
    uint32_t table, chord_count;
    uint32_t short_count; /* with no chords: as in shapes_data */
    float longest_chord;
} corner_data;

typedef struct {
    float4 centre; /* x, y and their low parts */
    float4 lobe;   /* the mean reach and the lobes' height, then their low parts */
    float radius, radius_low, slope;
    uint32_t lobes;
} knob_data;

enum {
    PAINT_LINEAR = 1,
    PAINT_RADIAL = 2,
    PAINT_IMAGE = 4,
    PAINT_SIDES =
        262144, /* a colour for each side of a border; a paint with none of these four is a colour */
    PAINT_CONIC = 1048576, /* with PAINT_RADIAL: the angle about its centre, and not the distance */
    PAINT_REPEAT = 8,
    PAINT_REFLECT = 16,
    PAINT_UNCLAMPED = 32,
    PAINT_MIXED_STRAIGHT = 64,
    PAINT_MIXED_LINEAR = 128,
    PAINT_MIXED_OKLAB = 256,
    PAINT_KEEP_STRAIGHT = 512, /* the result is straight and unclamped, not premultiplied */
    PAINT_LINEAR_LIGHT = 1024,
    PAINT_NEAREST = 2048,
    PAINT_OPAQUE = 4096,
    PAINT_TINT = 8192,
    PAINT_STRAIGHT_TEXELS = 16384,
    PAINT_DEEP_TEXELS = 32768,
    PAINT_UNIT = 65536,  /* one texel for each pixel */
    PAINT_GRID = 524288, /* a scaled image that grid.cl can draw */
    PAINT_CONVERTED = PAINT_UNCLAMPED | PAINT_MIXED_STRAIGHT | PAINT_MIXED_LINEAR | PAINT_MIXED_OKLAB |
                      PAINT_KEEP_STRAIGHT | PAINT_LINEAR_LIGHT,
    PAINT_WIDE = 131072 /* a gradient whose position one float cannot hold well enough */
};

/* Whether it is a gradient that may fold into sheets. */
#define PAINT_FOLDS(flags)                                                                                   \
    (((flags) & (PAINT_LINEAR | PAINT_RADIAL)) && !((flags) & (PAINT_REPEAT | PAINT_REFLECT | PAINT_WIDE)))

#define CONIC_CENTRE 0x1p-8f /* the radius within which a conic gradient is at its start */

enum { TEXEL_SLACK = 16 }; /* words before and after all textures, which runs of texels may reach */

typedef struct {
    float4 color;
    uint32_t flags;
    uint32_t first, count; /* the segments of a gradient, or sides_data */
    float rate;            /* the most that its position changes over one pixel */
    frame_data frame;      /* this and `texels` are absent from a colour, and from sides */
    union {
        texels_data texels;
        struct {               /* of a conic gradient */
            float4 period;     /* its position is turns * x + y; z and w are their low parts */
            float gentle_from; /* this far from its centre, a block's angles are quadratic enough */
        };
    };
} paint_data;

/* Its share of `color_change` at position t is (t - start) * inverse_width + step, clamped. */
typedef struct {
    float4 color, color_change;
    float start, start_low, inverse_width;
    float step; /* 1 for a hard step, whose later colour holds at `start` itself; otherwise 0 */
} segment_data;

/* The border's colour and alpha are where trim_data has them. */
typedef struct {
    float4 border_color;
    uint32_t outlines; /* a run of outline_data: the clips, the outer, and any inner */
    uint32_t fill, border;
    uint32_t shadows; /* a run of shadow_data: the outer ones and then the insets, top first; or a
                         DRAW_SHADOW's table */
    uint32_t own_offset;
    uint8_t clip_count, shadow_count, outer_shadows, unused;
    float opacity, border_alpha;
} body_data;

/* Left, top, right, bottom. */
typedef struct {
    float4 colors[4];
    float4 widths;
    float split_x, split_y, grown, unused;
    outline_data box;
} sides_data;

/* The notch of a unit circle, measured from the corner. Its area is 1 - pi / 4; then (10 - 3 pi) / 12, 1 - 5
 * pi / 16 and 19 / 24 - pi / 4, each over the area, are the means of x, x^2 and x y. */
#define NOTCH_AREA 0.21460184f
#define NOTCH_MEAN 0.22336794f
#define NOTCH_VARIANCE 0.03515867f
#define NOTCH_COVARIANCE (-0.02068331f)

/* In sigmas. A wider round corner is nearly straight, or else it is cheaper to sample only the near part of
 * its arc. */
enum { WIDEST_NODED_CORNER = 24 };

enum {
    BLUR_SHARP,  /* none: it is the outline's coverage */
    BLUR_TABLED, /* a sum of terms, each a function of x times one of y, from its table_data */
    BLUR_LANES,  /* the same terms, worked out for each pixel */
    BLUR_GENERAL /* integrals along the near parts of the outline */
};

/* Sets of corners, which run clockwise from the top left. */
enum { TOP_CORNERS = 3, RIGHT_CORNERS = 6, BOTTOM_CORNERS = 12, LEFT_CORNERS = 9, ALL_CORNERS = 15 };

/* A node is a point of a corner's arc: its depth from the side and from the top or bottom, in sigmas, and its
 * weight. Corners with equal radii form a group, and share their nodes. */
typedef struct {
    float inverse_sigma;
    uint32_t nodes; /* those of each group in turn */
    uint32_t group_corners,
        group_nodes; /* a byte for each of up to four groups: its corners, and its count */
} blur_data;

typedef struct {
    float4 color;
    blur_data blur;
    float reach; /* in sigmas */
    uint32_t method, table, unused;
    outline_data cast;
} shadow_data;

/* Where a shadow's terms are in the frame's tables. Each term has a slot of four floats for each column of
 * blocks, and then for each row. Those that lie deep between the corners all share one slot. */
typedef struct {
    int4 span;   /* the first column and row, and how many of each */
    int4 middle; /* the first column and row that share a slot, and how many more do */
    uint32_t first, down,
        pitch; /* in slots: to the first term, from a term to its rows, and to the next term */
    uint32_t terms;
} table_data;

/* In place of a table, for the shadow of a turned card if its four corners are alike. All is in sigmas, and
 * any nodes lie just before it. */
typedef struct {
    float4 box; /* its middle, from the card's left and top edges, and half its width and height */
    float inverse_sigma, reach, radius;
    uint32_t nodes;
    float4 blob; /* with no nodes: see blob_of in opencl/pack_shadow.c */
} turned_shadow_data;

/* What a table is made from. It lies just before the table_data, and the nodes just before it. */
typedef struct {
    float4 edges; /* in pixels from the first of the slots, as if the middle were one block long */
    blur_data blur;
    uint32_t previous; /* the host's way to the batch's table before this */
    uint32_t unused[3];
} recipe_data;

enum { TABLE_ALIGNMENT = 4 }; /* in slots; a CPU fills this many at once */

enum {
    TARGET_FLOATS = 1,
    TARGET_BGRA = 2,
    LAUNCH_HANDS_ON = 4,   /* some tiles need a higher tier than the first */
    LAUNCH_TAKES_OVER = 8, /* it draws only the tiles that were handed to its tier */
    LAUNCH_FROM_LIST =
        16 /* its groups stand for the entries of that tier's list, and not for the window's tiles */
};

/* For each tier but the lowest, a count of the tiles that have been handed to it. Then a word for each tile,
 * with a byte that marks it for each of those tiers; and then each one's list of its tiles. */
#define HANDOVER_WORDS(tiles) (TIER_COUNT - 1 + TIER_COUNT * (tiles))

/* A line of bins has one bit for each draw, front first. There is a line for each tile column, then for each
 * tile row. Any handovers follow them; see HANDOVER_WORDS. */
typedef struct {
    float4 background;
    int4 window;   /* the pixels to store */
    int4 binned;   /* the first tile column and row that have bins, and how many of each */
    int32_t start; /* where the window's first pixel is in the target, and the step to the next row */
    int32_t stride;
    uint32_t draw_count;
    uint32_t line_words;
    uint32_t scan_words; /* about as many as hold one batch of a tile's draws */
    uint32_t flags;
    float opaque_below; /* transmittance at which a pixel is finished */
    int32_t frame_width, frame_height;
    uint32_t table_count;
    uint32_t tiers; /* a bit for each that is launched */
    uint32_t unused;
} launch_data;

#define FLOAT4S(type) ((uint32_t)(sizeof(type) / sizeof(float4)))

/* Both compilers check these, so the host and the device agree. OpenCL C 1.2 has no _Static_assert. */
#ifdef __OPENCL_C_VERSION__
#define LAYOUT_HOLDS(name, condition) typedef char(name)[(condition) ? 1 : -1]
#else
#define LAYOUT_HOLDS(name, condition) _Static_assert(condition, #name)
#endif
#define RECORD_SIZE(type, float4s) LAYOUT_HOLDS(size_of_##type, sizeof(type) == (float4s) * sizeof(float4))

RECORD_SIZE(draw_data, 4);
RECORD_SIZE(outline_data, 10);
RECORD_SIZE(corner_data, 3);
RECORD_SIZE(notch_point, 1);
RECORD_SIZE(shapes_data, 2);
RECORD_SIZE(knob_data, 3);
RECORD_SIZE(paint_data, 8);
RECORD_SIZE(segment_data, 3);
RECORD_SIZE(sides_data, 16);
RECORD_SIZE(shadow_data, 13);
RECORD_SIZE(recipe_data, 3);
RECORD_SIZE(launch_data, 6);

enum { FORM_OFFSET = 3 }; /* from a draw's `detail` to its form_data, whichever record is there */
RECORD_SIZE(trim_data, FORM_OFFSET);
RECORD_SIZE(texels_data, FORM_OFFSET);
RECORD_SIZE(body_data, FORM_OFFSET);
RECORD_SIZE(table_data, FORM_OFFSET);
RECORD_SIZE(turned_shadow_data, FORM_OFFSET);

LAYOUT_HOLDS(the_handovers_of_a_tile_fit_a_word, TIER_COUNT - 1 <= sizeof(uint32_t));
LAYOUT_HOLDS(the_blocks_of_a_tile_are_the_bits_of_a_ulong, TILE == 8 * BLOCK && BLOCK == 4);
LAYOUT_HOLDS(a_chunk_of_bins_is_a_uint16, BIN_CHUNK_WORDS == 16);
LAYOUT_HOLDS(the_oval_notch_is_the_largest, OVAL_NOTCH == 0xFFFFFFFFU >> NOTCH_SHIFT);
LAYOUT_HOLDS(a_tier_fits_its_bits, (TIER_COUNT - 1) << DRAW_TIER_SHIFT <= DRAW_TIER_BITS);
LAYOUT_HOLDS(runs_of_texels_end_within_the_slack, TEXEL_SLACK >= BLOCK * BLOCK);

#endif
