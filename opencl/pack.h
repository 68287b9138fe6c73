/* Turns shapes into the records of kernels/layout.h. */
#ifndef OPENCL_PACK_H
#define OPENCL_PACK_H

#include "base/limits.h"
#include "kernels/layout.h"
#include "opencl/contour.h"

/* All that the kernels draw beyond the values of `linear`, as options_first_unlisted reads it. */
extern const char *const kernel_values[];

/* Fails, naming it, if an option has a value that only the reference draws. */
bool kernels_support(options set, sdfref_error *error);

/* Each of cut tails and early exits may cost this much of a channel. Encoding magnifies dark linear light. */
static inline double shortcut_budget(bool linear_light) { return 0.12 / 255 / (linear_light ? 12.92 : 1); }

/* Gauss-Legendre rules on a quarter circle, which take longer to work out than the rest of a shadow. */
enum { MOST_NODES = 122 };
typedef struct {
    struct {
        double share, cos, sin, weight;         /* the weights add up to 1 */
    } nodes[MOST_NODES * (MOST_NODES + 1) / 2]; /* the rule of one node, then that of two, and so on */
    bool ready;
} arc_rules;
void arc_rules_prepare(arc_rules *rules);

/* About what a pixel costs for each outline or shadow, in pixels of a card; see draw_data. */
enum { PLAIN_WORK = 4, GENERAL_WORK = 32 };

/* The tables among a batch's records. Each one's recipe leads to the one before. */
typedef struct {
    uint32_t count, last;
    uint64_t slots; /* that they take, or would if they were made */
} table_chain;

/* A table of a superellipse among a batch's records: chords, the notch that they leave, or else a fan. */
typedef struct {
    double power;
    double sag, longest; /* how far a chord may lie from its arc, and how long it may be, in radii */
    uint32_t fan_steps;
    bool notch;
} arc_kind;

typedef struct {
    arc_kind kind;
    uint32_t first, count;
} arc_table;

/* The latest few of them. Each batch needs its own copy, but need not work it out again. */
enum { KNOWN_ARCS = 16 };
typedef struct {
    arc_table table;
    float4 *records;
    size_t size;   /* of those, in bytes */
    bool in_batch; /* at table.first */
} known_arc;

typedef struct {
    known_arc known[KNOWN_ARCS];
    size_t count; /* ever */
} arc_tables;

/* One thread's packing. After a failure, which `ok` keeps, the functions below do nothing harmful. */
typedef struct {
    const sdfref_scene *scene;
    const size_t *texture_offsets;
    const arc_rules *rules;
    formula_set of_plain_rects, of_others;
    uint32_t modes; /* of kernels/layout.h */
    bool linear_light;
    bool rects_are_cards; /* see rects_are_cards() */
    double tail_sigmas;
    bool makes_tables;

    draw_data *draws; /* with room for one for each shape and outer shadow */
    float4 *data;     /* its own */
    size_t draw_count, data_count, data_capacity;
    table_chain tables;
    arc_tables arcs;
    bool needs_all_dress; /* some record of the batch does */
    bool fill_folds;      /* the last painted one */
    int32_t tier;         /* that the records since it was last set need */
    sdfref_error *error;
    bool ok;
} packer;

packer packer_for(const sdfref_scene *scene, const size_t *texture_offsets, const arc_rules *rules);
void packer_begin_batch(packer *pack, draw_data *draws);
void packer_release(packer *pack);

/* Appends the shape's draws, back first, and their records. */
void pack_shape(packer *pack, const sdfref_shape *shape);

static inline void pack_needs(packer *pack, int32_t tier) { pack->tier = greater_int(pack->tier, tier); }

/* Appends to the data, and returns where. */
uint32_t pack_records(packer *pack, const void *records, size_t size);

/* Functions of the device position: value[i] = x[i] * x + y[i] * y + origin[i]. */
typedef struct {
    double x[2], y[2], origin[2];
} affine;
frame_data frame_of(affine map);

static inline float low_part(double value) { return (float)(value - (double)(float)value); }

static inline float4 four_floats(double x, double y, double z, double w) {
    return (float4){(float)x, (float)y, (float)z, (float)w};
}

static inline float4 wide_pair(double x, double y) {
    return (float4){(float)x, (float)y, low_part(x), low_part(y)};
}

static inline int4 hull_of(int4 a, int4 b) {
    return (int4){lesser_int(a.x, b.x), lesser_int(a.y, b.y), greater_int(a.z, b.z), greater_int(a.w, b.w)};
}

/* Long edges are cut to this many pixels, so that the ends of any edge near a block are near it too. */
enum { PIECE_LENGTH = 64 };

/* pack_arc.c. `gain` is the most that a pixel's value changes as the outline moves by a pixel. */

#define SMOOTHSTEP_SLOPE 1.5

/* The tables that serve below the highest tier. A corner's fan has the least count of sectors that is good
 * enough for its radius. */
bool fan_serves(const packer *pack, double radius, double gain);
arc_table pack_fan(packer *pack, double power, double radius, double gain);
arc_table pack_notch(packer *pack, double power, double larger_radius);

/* The radius to ask those for, if a corner's distance is read up to `depth` from its grown outline. It is
 * infinite if no fan will do. */
double fan_radius(double power, double rx, double ry, double grow, double depth);

/* For a corner with this larger radius. */
void pack_chords(packer *pack, double power, double radius, double gain, corner_data *corner);

/* pack_bounds.c */

/* Pixels, as left, top, right and bottom; a core also lacks a square at each corner. */
typedef struct {
    int32_t side[4];
    int32_t notch;
} pixel_box;

enum { FARTHEST_PIXEL = UINT16_MAX };

static inline int32_t pixel_below(double value) { return (int32_t)clamp(value, 0, FARTHEST_PIXEL); }
static inline int32_t pixel_above(double value) {
    return FARTHEST_PIXEL - pixel_below(FARTHEST_PIXEL - value);
}

static inline pixel_box centres_within(const double edges[4], double margin) {
    return (pixel_box){{pixel_above(edges[0] - margin - 0.5), pixel_above(edges[1] - margin - 0.5),
                        pixel_below(edges[2] + margin + 0.5), pixel_below(edges[3] + margin + 0.5)},
                       0};
}

static inline pixel_box box_intersect(pixel_box a, pixel_box b) {
    return (pixel_box){{greater_int(a.side[0], b.side[0]), greater_int(a.side[1], b.side[1]),
                        lesser_int(a.side[2], b.side[2]), lesser_int(a.side[3], b.side[3])},
                       greater_int(a.notch, b.notch)};
}

static inline bool box_is_empty(pixel_box box) {
    return box.side[0] >= box.side[2] || box.side[1] >= box.side[3];
}

static inline pixel_box frame_box(const packer *pack) {
    return (pixel_box){{0, 0, pack->scene->frame.width, pack->scene->frame.height}, 0};
}

static inline ushort4 box_record(pixel_box box) {
    return (ushort4){(uint16_t)box.side[0], (uint16_t)box.side[1], (uint16_t)box.side[2],
                     (uint16_t)box.side[3]};
}

/* Starts the next draw, with its flags so far. */
static inline draw_data *pack_draw(packer *pack, pixel_box bounds, pixel_box core, uint32_t flags) {
    draw_data *draw = &pack->draws[pack->draw_count++];
    /* The flags hold only so large a notch. Moving the sides in by 1 - sqrt(1/2) < 5/16 of the rest makes up
     * for it. */
    const int32_t excess = core.notch - (OVAL_NOTCH - 1), inset = 5 * excess / 16 + 1;
    if (excess > 0)
        core = (pixel_box){
            {core.side[0] + inset, core.side[1] + inset, core.side[2] - inset, core.side[3] - inset},
            core.notch - excess};
    const bool has_core = !box_is_empty(core);
    draw->bounds = box_record(bounds);
    draw->core = has_core ? box_record(core) : (ushort4){0};
    draw->flags = flags | (has_core ? (uint32_t)core.notch << NOTCH_SHIFT : 0);
    draw->detail = 0;
    return draw;
}

/* Gives the draw the tier that its records need, or a higher one if it pays to fold it into sheets. */
void pack_finish_draw(packer *pack, draw_data *draw, double narrowest);

/* As draw_data has them. */
static inline float4 edges_from(const double edges[4], pixel_box bounds) {
    const int32_t *side = bounds.side;
    return four_floats(edges[0] - 0.5 - side[0], edges[1] - 0.5 - side[1], side[2] + 0.5 - edges[2],
                       side[3] + 0.5 - edges[3]);
}

/* A centre at the very end of a ramp has no coverage, so a rect on whole pixels touches no others. */
#define SHORT_OF_THE_END (1 - 1e-7)

/* Cores allow for round corners. This is the radius of one that cuts as deep as this corner, or deeper. */
double round_radius(double radius, double power);

/* The most that a knob's outline moves along the radius as it moves round by the same length; and the radius
 * of a disc that lies `depth` inside it. */
double knob_steepness(const sdfref_knob *knob);
double knob_core_radius(const contour *shape, double depth);

bool core_contains(pixel_box core, pixel_box box);

static inline double ramp_depth_of(const formula *f) {
    return greater(-lesser(f->ramp.start, f->corner_ramp.start), 0.5);
}

/* How far a contour's coverage reaches outside it, and how far inside it is whole. */
double coverage_reach(const contour *shape, const formula *f);
double coverage_depth(const contour *shape, const formula *f);

/* Pixels whose centres are within `margin` of the contour's box, and pixels that are surely `depth` inside
 * it. */
pixel_box contour_bounds(const contour *shape, double margin);
pixel_box contour_core(const contour *shape, double depth);

/* Pixels that may be covered at all, and pixels that are surely covered wholly. */
pixel_box coverage_bounds(const contour *shape, const formula *f);
pixel_box coverage_core(const contour *shape, const formula *f);

/* The same for an inverted contour: all on one side of its hole, whichever holds most of `wanted`. */
pixel_box inverted_core(const contour *shape, const formula *f, pixel_box wanted);

/* Whether ovals say much more about a contour than boxes do. The two after it hold the middles of the blocks
 * that its coverage may touch, and of those that it fills. */
bool suits_ovals(const contour *shape);
oval_data oval_bounds(const contour *shape, const formula *f);
oval_data oval_core(const contour *shape, const formula *f);

/* For a draw with DRAW_TURNED. Its core is `depth` inside the contour. */
float4 turned_edges(const contour *shape, pixel_box bounds);
long_turn_data long_turn_record(const contour *shape, pixel_box bounds, float4 *coarse_edges);
form_data form_record(const contour *shape, double reach, double depth);

/* A shadow's outline, before it is blurred. */
typedef struct {
    contour cast;
    double sigma; /* 0 if it is sharp */
    const formula *formula;
    sdfref_color color;
} cast_shadow;

/* pack_card.c */

/* Whether a rect with nothing more to it is a card, whatever its size. */
bool rects_are_cards(const formula_set *formulas);

/* Each packs the shape's body if that is a card, and otherwise returns false. The first looks only for the
 * plainest rects, and is quick. `inner` and `clip`, the one mask that matters, may be NULL. */
bool pack_plain_card(packer *pack, const sdfref_shape *shape);
bool pack_card(packer *pack, const sdfref_shape *shape, const formula_set *formulas, const contour *outer,
               const contour *inner, const contour *clip, pixel_box bounds);

/* The same for a shadow whose table was packed last. */
bool pack_card_shadow(packer *pack, const formula_set *formulas, const contour *outer, const contour *clip,
                      pixel_box bounds);

/* The same for a shadow of a turned shape, which reaches `margin` beyond that. */
bool pack_turned_shadow(packer *pack, const formula_set *formulas, const contour *outer,
                        const cast_shadow *shadow, double margin, pixel_box bounds);

/* pack_outline.c */

/* Up to this radius, one float holds the area of a turned corner to 0.1 LSB. */
static inline double widest_turned_area(const packer *pack) { return pack->linear_light ? 32 : 128; }

/* Only its frame, edges and radii. */
outline_data bare_outline(const contour *shape);

/* `sigma` is that of the blur that will read it, or 0 if it is read as coverage. */
outline_data outline_record(packer *pack, const contour *shape, const formula *f, double sigma);

/* pack_paint.c */

/* A premultiplied colour in the blend space. */
float4 pack_light(sdfref_color color, double opacity);
static inline float4 pack_color(const packer *pack, sdfref_color color, double opacity) {
    const double alpha = color.a * opacity;
    return pack->linear_light ? pack_light(color, opacity)
                              : four_floats(color.r * alpha, color.g * alpha, color.b * alpha, alpha);
}
float4 pack_straight_color(const packer *pack, sdfref_color color);

/* `bounds` are the pixels that will read it. `flags` gets those of its record. */
uint32_t pack_paint(packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, pixel_box bounds,
                    bool straight, uint32_t *flags);

/* Whether a paint is one change of colour along a line, and if so the share of that change at each point. */
bool paint_is_ramp(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, affine *share);

static inline bool shape_is_opaque(const sdfref_shape *shape) {
    return paint_is_opaque(&shape->fill) && shape_opacity(shape) == 1;
}

/* Whether a paint is a tinted mask with one texel for each pixel. */
bool paint_is_mask(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint,
                   texels_data *mask);

/* pack_body.c */

static inline bool border_is_one_color(const sdfref_border *border) {
    return !border->has_colors && border->paint.type == SDFREF_PAINT_COLOR;
}

/* What a fill of one colour, and any fill's opacity, make of a draw's core. */
static inline uint32_t core_flags(const sdfref_shape *shape) {
    const bool solid = shape->fill.type == SDFREF_PAINT_COLOR;
    return (solid ? DRAW_SOLID : 0) | (solid && shape->fill.color.a == 0 ? DRAW_HOLLOW : 0) |
           (shape_is_opaque(shape) ? DRAW_OPAQUE : 0);
}

/* Sets the body's fill and any border, and returns the flags that they give the draw. `outer` is read only
 * for a border with a colour for each side. */
uint32_t pack_body_paints(packer *pack, const sdfref_shape *shape, const contour *outer, bool bordered,
                          bool straight, pixel_box bounds, body_data *body);
uint32_t pack_body_record(packer *pack, body_data *body);

/* pack_shadow.c */

double tail_sigmas(const sdfref_scene *scene, bool linear_light);

/* `caster` is the outer contour for an outer shadow, and the inner for an inset one. */
cast_shadow shadow_cast(packer *pack, const sdfref_shape *shape, const formula_set *formulas,
                        const contour *caster, const sdfref_shadow *shadow);

/* Pixels where its value may be above 0, and pixels where it is surely 1. */
pixel_box shadow_bounds(const packer *pack, const cast_shadow *shadow);
pixel_box shadow_core(const packer *pack, const cast_shadow *shadow);

/* `area` holds the pixels that will read it. If it gets a table, that is the last record packed. */
shadow_data shadow_record(packer *pack, const cast_shadow *shadow, pixel_box area);

/* Whether a turned_shadow_data can hold it; and that record, for the `card` that casts it. */
bool shadow_is_even(const cast_shadow *shadow);
uint32_t pack_even_shadow(packer *pack, const cast_shadow *shadow, const contour *card);

#endif
