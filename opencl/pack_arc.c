/* The tables of superellipse corners: fans, chords and notches, each with a file in kernels/. All are of the
 * unit curve, so the corners of a batch share them. */
#include "opencl/pack.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The most that a fan of any power is off, in radii: what tools/fit-constants.mjs finds, and 2e-7 for a
 * float's rounding. */
enum { MOST_FAN_STEPS = 32 };
static const struct {
    uint32_t steps;
    double error;
} FANS[] = {{8, 1.1e-4}, {16, 6e-6}, {MOST_FAN_STEPS, 6e-7}};

/* A ramp that would show less than this many pixels is so steep that it counts as a jump. */
#define FINEST_TOLERANCE 0x1p-15

/* In radii. This bounds the work for shapes far larger than any frame. */
#define FINEST_SAG 0x1p-29

static bool same_kind(arc_kind a, arc_kind b) {
    return a.power == b.power && a.sag == b.sag && a.longest == b.longest && a.fan_steps == b.fan_steps &&
           a.notch == b.notch;
}

/* Adds it to the batch if that lacks it. */
static const arc_table *known_table(packer *pack, arc_kind kind) {
    for (known_arc *arc = pack->arcs.known; arc < pack->arcs.known + KNOWN_ARCS && arc->records; arc++) {
        if (!same_kind(arc->table.kind, kind))
            continue;
        if (!arc->in_batch)
            arc->table.first = pack_records(pack, arc->records, arc->size);
        arc->in_batch = pack->needs_all_dress = true;
        return &arc->table;
    }
    return NULL;
}

/* Its records are the last that were packed. */
static arc_table noted(packer *pack, arc_table table) {
    const size_t count = pack->data_count - table.first;
    float4 *records = pack->ok ? allocate(count, sizeof *records, pack->error) : NULL;
    pack->ok = records != NULL;
    if (!records)
        return table;
    known_arc *arc = &pack->arcs.known[pack->arcs.count++ % KNOWN_ARCS];
    free(arc->records);
    memcpy(records, pack->data + table.first, count * sizeof *records);
    *arc = (known_arc){table, records, count * sizeof *records, true};
    pack->needs_all_dress = true;
    return table;
}

static uint32_t fan_steps(const packer *pack, double radius, double gain) {
    for (size_t i = 0; i < COUNT(FANS); i++)
        if (radius * gain * FANS[i].error <= shortcut_budget(pack->linear_light))
            return FANS[i].steps;
    return 0;
}

bool fan_serves(const packer *pack, double radius, double gain) { return fan_steps(pack, radius, gain) > 0; }

/* A stretched fan is off by up to this many times as much, in its larger radius. */
enum { STRETCHED_ERROR = 3 };

/* The unit curve is sharpest on its diagonal, and no part of it is made sharper by more than an ellipse's tip
 * is. */
double fan_radius(double power, double rx, double ry, double grow, double depth) {
    const double longer = greater(rx, ry), shorter = lesser(rx, ry);
    if (rx == ry)
        return rx + fabs(grow);
    const double tip = exp2(0.5 - 1 / power) / (power - 1) * shorter * shorter / longer;
    return power > ROUND_POWER && grow == 0 && tip >= depth ? STRETCHED_ERROR * longer : INFINITY;
}

/* At the side, a corner flatter than a circle moves far for a small change of slope, and a sharper one turns
 * far for a small move. Either is a fractional power, so the spokes crowd there. */
static arc_point spoke(double power, double t) {
    const double crowded = t * t * t * t;
    return power > ROUND_POWER ? arc_at_slope(power, crowded) : arc_at_ratio(power, crowded);
}

/* A normal as fan.cl has it, measured from the corner of the arc's box. */
typedef struct {
    double slope, y, crossing, reach, lean;
} fan_normal;

static fan_normal normal_at(arc_point p) {
    const double x = p.x - 1, y = p.y - 1;
    return (fan_normal){p.slope, y, y - p.slope * x, x + p.slope * y, p.slope * x};
}

/* Hermite's cubic, since the reach changes with the slope at the rate y. */
static float4 reach_between(fan_normal from, fan_normal to) {
    const double width = to.slope - from.slope, change = to.reach - from.reach;
    const double first = width * from.y, last = width * to.y;
    return four_floats(from.reach, first, 3 * change - 2 * first - last, first + last - 2 * change);
}

arc_table pack_fan(packer *pack, double power, double radius, double gain) {
    const uint32_t steps = fan_steps(pack, radius, gain);
    const arc_kind kind = {.power = power, .fan_steps = steps};
    const arc_table *known = known_table(pack, kind);
    if (known)
        return *known;
    float4 fan[FAN_RUNS * MOST_FAN_STEPS];
    fan_normal from = normal_at(spoke(power, 0));
    const double diagonal = normal_at(spoke(power, 1)).y;
    double turning = -FLT_MAX;
    for (uint32_t k = 0; k < steps; k++) {
        const fan_normal to = normal_at(spoke(power, (double)(k + 1) / steps));
        const double width = to.slope - from.slope, shift = to.crossing - from.crossing;
        fan[FAN_SPOKES * steps + k] = four_floats(from.slope, from.crossing, turning, from.lean);
        fan[FAN_SPANS * steps + k] = four_floats(from.slope, from.crossing, width, shift);
        fan[FAN_REACHES * steps + k] = reach_between(from, to);
        fan[FAN_LEANS * steps + k] = four_floats(from.lean, to.lean - from.lean, diagonal, 0);
        turning = power < ROUND_POWER && width > 0 ? -shift / width : -FLT_MAX;
        from = to;
    }
    return noted(pack, (arc_table){kind, pack_records(pack, fan, sizeof *fan * FAN_RUNS * steps), steps});
}

static void add_point(packer *pack, double x, double y) {
    const float4 point = wide_pair(x, y);
    pack_records(pack, &point, sizeof point);
}

/* Adds the points after `from`, up to `to`. A chord is farthest from its arc where the two are parallel, and
 * is split there until that is within the sag. */
static void add_chords(packer *pack, arc_kind kind, arc_point from, arc_point to) {
    const double fall = from.x - to.x, rise = to.y - from.y, length = sqrt(fall * fall + rise * rise);
    const arc_point top = arc_at_slope(kind.power, clamp(fall / rise, 0, 1));
    if ((top.x - from.x) * rise + (top.y - from.y) * fall > kind.sag * length) {
        add_chords(pack, kind, from, top);
        add_chords(pack, kind, top, to);
        return;
    }
    for (int32_t left = (int32_t)ceil(length / kind.longest) - 1; left >= 0; left--) {
        const double share = left / ceil(length / kind.longest);
        add_point(pack, to.x + fall * share, to.y - rise * share);
    }
}

/* The points of the whole arc, from (1, 0) to (0, 1). Its count is of the chords between them. */
static arc_table add_arc(packer *pack, arc_kind kind) {
    const size_t first = pack->data_count;
    add_point(pack, 1, 0);
    add_chords(pack, kind, arc_at_slope(kind.power, 0), arc_at_slope(kind.power, 1));
    const size_t half = pack->data_count - first - 1;
    for (size_t i = half; pack->ok && i-- > 0;) {
        const float4 p = pack->data[first + i], mirrored = {p.y, p.x, p.w, p.z};
        pack_records(pack, &mirrored, sizeof mirrored);
    }
    return (arc_table){kind, (uint32_t)first, (uint32_t)(2 * half)};
}

static arc_table chords_of(packer *pack, arc_kind kind) {
    const arc_table *known = known_table(pack, kind);
    if (known)
        return *known;
    const arc_table table = add_arc(pack, kind);
    add_point(pack, 1, 1);
    add_point(pack, 1, 0);
    return noted(pack, table);
}

static double power_of_two_below(double value) { return ldexp(1, ilogb(value)); }

/* Stretching the unit curve by its radii moves no chord farther from it than the larger one times the sag.
 * Limits are rounded down to powers of two, so that many sizes share a table. */
static double sag_for(const packer *pack, double radius, double gain) {
    const double tolerance = greater(shortcut_budget(pack->linear_light) / gain, FINEST_TOLERANCE);
    return power_of_two_below(clamp(tolerance / radius, FINEST_SAG, 1));
}

void pack_chords(packer *pack, double power, double radius, double gain, corner_data *corner) {
    const arc_kind kind = {power, sag_for(pack, radius, gain),
                           power_of_two_below(PIECE_LENGTH / clamp(radius, PIECE_LENGTH, LIMIT_SIDE))};
    const arc_table table = chords_of(pack, kind);
    corner->table = table.first;
    corner->chord_count = table.count;
    corner->longest_chord = (float)(kind.longest * radius);
}

/* The areas must be those of the polygon as floats hold it. */
static sdfref_point depths_of(float4 point) {
    return (sdfref_point){(float)(1 - (double)point.x - point.z), (float)(1 - (double)point.y - point.w)};
}

static double area_between(sdfref_point from, sdfref_point to) {
    return (to.x - from.x) * (from.y + to.y) / 2;
}

/* Each point but the last becomes its entry of the table. */
static void measure_notch(float4 *points, uint32_t count) {
    double beyond = 0;
    for (uint32_t i = 0; i < count; i++)
        beyond += area_between(depths_of(points[i]), depths_of(points[i + 1])) / 2;
    for (uint32_t i = 0; i < count; i++) {
        const sdfref_point from = depths_of(points[i]), to = depths_of(points[i + 1]);
        const notch_point entry = {(float)from.x, (float)from.y,
                                   to.x > from.x ? (float)((to.y - from.y) / (to.x - from.x)) : 0,
                                   (int32_t)lrint(beyond / NOTCH_AREA_UNIT)};
        memcpy(points + i, &entry, sizeof entry);
        beyond -= area_between(from, to);
    }
}

/* One float holds the area under a chord, so that must be short. */
#define LONGEST_NOTCH_CHORD 8.0

arc_table pack_notch(packer *pack, double power, double larger_radius) {
    const arc_kind kind = {power, sag_for(pack, larger_radius, M_SQRT2),
                           power_of_two_below(lesser(LONGEST_NOTCH_CHORD / larger_radius, 1)), .notch = true};
    const arc_table *known = known_table(pack, kind);
    if (known)
        return *known;
    const arc_table table = add_arc(pack, kind);
    if (pack->ok)
        measure_notch(pack->data + table.first, table.count);
    return noted(pack, table);
}
