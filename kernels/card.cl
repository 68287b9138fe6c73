/* Cards: rects with round or superellipse corners, and an even border. Most of a screen is these, so they
 * have records of their own, and their coverage reads no outline_data. */

/* A layer's colour over one tile is color + change * t. With u = at + axes.xy * x + axes.zw * y for the pixel
 * (x, y) of the tile, t is u.x, or the length of u, or its angle. */
typedef struct {
    float4 change, axes;
    float2 at;
} variation;

/* The flags of a draw that has become a layer; see smooth.cl. */
enum { LAYER_VARIES = 1, LAYER_RADIAL = 2, LAYER_CONIC = 4, LAYER_CURVED = LAYER_RADIAL | LAYER_CONIC };

/* A draw as one tile sees it. Its `edges` and `trim.start` are those of the tile's first pixel. */
typedef struct {
    float4 edges, color;
    union {
        float radius;
        float gain;
    };
    float border;
    uint flags, detail;
    union {
        trim_data trim;
        texels_data mask;
        variation varies;
        body_data body;
        table_data table;
        turned_shadow_data turned;
    };
} card;

/* What nearly every card has, in this program's modes. */
enum { USUAL_CURVE = DRAWS_AREAS ? CARD_AREA : 0, GLYPH = CARD_MASK | CARD_SHARP | USUAL_CURVE };

INLINE bool is_card(const uint flags) { return !DRESSED || !(flags & DRAW_BODY); }

/* For the offsets in its body_data. */
INLINE store own_store(store scene, const uint detail, const uint own_offset) {
    scene.data += detail - own_offset;
    return scene;
}

INLINE __global const form_data *form_of(const store scene, const uint detail) {
    return RECORD(form_data, scene, detail + FORM_OFFSET);
}

/* What the edges of a turned draw gain as its pixel moves back by `step`. */
INLINE float4 moved_edges(const float cosine, const float sine, const float2 step) {
    const float u = cosine * step.x + sine * step.y, v = cosine * step.y - sine * step.x;
    return (float4)(u, v, -u, -v);
}

INLINE card load_card(const store scene, __global const draw_data *draw, const float2 tile) {
    const float4 bounds = convert_float4(draw->bounds) - tile.xyxy;
    card c = {.edges = draw->edges,
              .color = draw->color,
              .radius = draw->radius,
              .border = draw->border,
              .flags = draw->flags,
              .detail = draw->detail};
    if (DRAWS_LAYERS && (c.flags & DRAW_TURNED)) {
        __global const form_data *form = form_of(scene, c.detail);
        if (DRESSED && is_card(c.flags) && HAS_LONG_TURN(draw->bounds)) {
            __global const long_turn_data *turn = (__global const long_turn_data *)(form + 1);
            c.edges += moved_edges(turn->coarse_cos, turn->coarse_sin, bounds.xy);
            c.edges += turn->edges_rest + moved_edges(turn->cos_rest, turn->sin_rest, bounds.xy);
        } else {
            c.edges += moved_edges(form->cos, form->sin, bounds.xy);
        }
    } else {
        c.edges += bounds * (float4)(1.0f, 1.0f, -1.0f, -1.0f);
    }
    /* The records are of one size, and this copies any of them. Its words must stay clear of float
     * arithmetic, even of adding 0, which would flush small integers. */
    if (c.flags & (DRAW_BODY | DRAW_SHADOW | DRAW_BORDER | CARD_GRADIENT | CARD_MASK | PAINTED_FILL))
        c.table = *RECORD(table_data, scene, c.detail);
    if (c.flags & CARD_GRADIENT) {
        __global const trim_data *trim = RECORD(trim_data, scene, c.detail);
        c.trim.start = trim->start - (trim->along_x * bounds.x + trim->along_y * bounds.y);
    }
    return c;
}

typedef struct {
    vf outer, inner;
} coverages;

/* Half a pixel, less the distance to a box with radius r, for lanes that lie x and y past the centres of
 * their corners. */
INLINE vf open_ramp(const vf x, const vf y, const vf r) {
    const vf straight = least(r + 0.5f - least(x, 0.0f), r + 0.5f - least(y, 0.0f));
    return straight - quick_norm(most(x, 0.0f), most(y, 0.0f));
}

/* How far each lane lies beyond the edge on its own side. */
INLINE vf beyond_side(const float low, const float high, const vf at) { return most(low - at, high + at); }

INLINE uint after_form(STAGED const card *c, const uint flags) {
    return c->detail + FORM_OFFSET + (flags & (CARD_FORMED | CARD_CORNERS) ? FLOAT4S(form_data) : 0);
}

INLINE uint after_clip(STAGED const card *c, const uint flags) {
    return after_form(c, flags) + (flags & CARD_CLIPPED ? FLOAT4S(clip_data) : 0);
}
