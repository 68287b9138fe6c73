/* A packed scene, as the host writes it and the kernels read it. This file is both C and OpenCL C.
 *
 * Lengths are device pixels. A value with a `low` partner is the sum of two floats, since one float cannot
 * place an edge 16,384 pixels away to a small part of an LSB. Records refer to each other by their offset in
 * the data buffer, counted in float4s. */
#ifndef KERNELS_LAYOUT_H
#define KERNELS_LAYOUT_H

#ifdef __OPENCL_C_VERSION__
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
    BIN_CHUNK_WORDS = 16, /* each line of bins is a whole number of these */
    PLAIN_RADIUS = 256    /* up to here, one float holds a corner well enough */
};

/* Parts of the kernels that are compiled only for scenes that need them. */
enum {
    USES_TRIM = 1,
    USES_RAMPS = 2,
    USES_SHADOW = 4,
    USES_BODY = 8,
    USES_SHEETS = 16,
    USES_GENERAL = 32,
    USES_ALL = 63
};

enum {
    DRAW_BODY = 1,
    DRAW_SHADOW = 2, /* a draw with neither is a card: an upright rect with one radius and plain paints */
    CARD_BORDER = 4,
    CARD_GRADIENT = 8,
    CARD_SMOOTH = 16,
    CARD_AREA = 32,
    CARD_SHARP = 64, /* its radius is under half a pixel, and it has no border */
    CARD_MASK = 128, /* `detail` is texels_data, whose alpha masks the colour */
    SHADOW_CLIPPED = 256,
    BODY_SOLID = 512, /* in its core it is a card of `color` */
    NOTCH_SHIFT = 16  /* the bits from here hold the side of a square that each corner of the core lacks */
};

/* Draws are listed front first. Boxes and edges are left, top, right, bottom. */
typedef struct {
    ushort4 bounds;
    ushort4 core; /* the pixels that the fill alone covers, wholly; a shadow is hidden there */
    float4 edges; /* of a card: how far a pixel whose corner is on that side of `bounds` lies beyond each */
    float4 color; /* premultiplied, with opacity */
    float radius, border;
    uint32_t flags, detail;
} draw_data;

typedef struct {
    float4 border_color;
    float4 color_change; /* across the gradient */
    float4 gradient; /* position at the corner of `bounds`, its slopes in x and y; the border's own alpha */
} trim_data;

/* Part of a texture. With one texel for each pixel, `shift` leads from a pixel's centre to its first texel,
 * and then holds the filter's weights for the next column and row. */
typedef struct {
    int4 source; /* the first and last texel in x and y */
    float4 shift;
    uint32_t first, pitch, unused[2]; /* the texture's first word, and its width */
} texels_data;

/* Maps a device point to axes.xy * x + axes.zw * y + origin.xy; origin.zw is the low part. */
typedef struct {
    float4 axes, axes_low, origin;
} frame_data;

enum {
    OUTLINE_EMPTY = 1,
    OUTLINE_INVERT = 2,
    OUTLINE_TURNED = 4,
    OUTLINE_GENERAL = 8, /* corners that are elliptical, large, or past the middle */
    OUTLINE_KNOB = 16,
    OUTLINE_QUADRANT = 32,
    OUTLINE_SMOOTH = 64,
    OUTLINE_HARD = 128,
    OUTLINE_AREA = 256,
    OUTLINE_IF_ROUNDED = 512,
    OUTLINE_QUAD = 1024,
    OUTLINE_UNUSUAL = OUTLINE_TURNED | OUTLINE_GENERAL | OUTLINE_HARD | OUTLINE_IF_ROUNDED | OUTLINE_QUAD
};

/* Corners run clockwise from the top left. `grow` is part of the edges and radii wherever the corners are
 * circular; a radius that it has made negative gives the mitred distance of a shrunk square corner. */
typedef struct {
    frame_data frame;
    float4 edges, edges_low;
    float4 radii_x, radii_y;
    float split_x, split_y; /* the quadrants meet where left less right, and top less bottom, equal these */
    float gain, bias;       /* coverage is bias - gain * distance, before clamping and smoothing */
    float grow, reach, quad;
    uint32_t flags;
    uint32_t curves; /* four corner_data, or one knob_data */
    uint32_t polygon, polygon_count, unused;
} outline_data;

/* Both are x, y and then their low parts. */
typedef struct {
    float4 centre, inverse_radii;
} corner_data;

typedef struct {
    float4 lobe; /* the mean reach and the lobes' height, then their low parts */
    float radius, radius_low, slope;
    uint32_t lobes;
} knob_data;

enum {
    PAINT_LINEAR = 1,
    PAINT_RADIAL = 2,
    PAINT_IMAGE = 4, /* a paint with none of these is a colour */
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
    PAINT_UNIT = 65536 /* one texel for each pixel */
};

enum { TEXEL_SLACK = 8 }; /* words before and after all textures, which unit paints may read */

typedef struct {
    float4 color;
    uint32_t flags;
    uint32_t first, count; /* the segments of a gradient */
    uint32_t unused;
    frame_data frame; /* this and `texels` are absent from a colour */
    texels_data texels;
} paint_data;

typedef struct {
    float4 color, color_change;
    float start, start_low, inverse_width; /* that is 0 for a hard step */
    float unused;
} segment_data;

enum { BODY_BORDER = 1, BODY_SIDE_COLORS = 2, BODY_STRAIGHT_MIX = 4 };

typedef struct {
    uint32_t outer, inner, fill, border; /* `border` is a paint, or sides_data */
    uint32_t clips, clip_count;          /* a run of outline_data */
    uint32_t insets, inset_count;        /* a run of shadow_data, the top one first */
    float opacity;
    uint32_t flags, unused[2];
} body_data;

/* Left, top, right, bottom. */
typedef struct {
    float4 colors[4];
    float4 widths;
    float split_x, split_y, grown, unused;
} sides_data;

typedef struct {
    float4 color;
    float inverse_sigma; /* 0 for a sharp shadow */
    float reach;         /* in sigmas */
    uint32_t cast, body;
    /* An upright outline with equal corners has nodes: depth from the side, depth from the top, weight. */
    uint32_t separable, nodes, node_count, unused;
} shadow_data;

enum { MOST_NODES = 30 };

enum { TARGET_FLOATS = 1, TARGET_BGRA = 2, TARGET_ENCODE = 4 };

/* A line of bins has one bit for each draw. There is a line for each tile column, then for each tile row. */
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
    uint32_t first_row; /* of tiles in the window, at which a GPU starts; it wraps around */
} launch_data;

#endif
