/* Paints: where each lies on the device, and its colours in the space where they are mixed. */
#include "opencl/pack.h"

#include "image/image.h"
#include "opencl/gradient_precision.h"

#include <math.h>

static double light_of(double encoded) {
    return encoded > 0.04045 ? pow((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92;
}

static sdfref_color in_space(sdfref_color c, sdfref_space space) {
    if (space == SDFREF_SPACE_SRGB)
        return c;
    const double r = light_of(c.r), g = light_of(c.g), b = light_of(c.b);
    if (space == SDFREF_SPACE_LINEAR)
        return (sdfref_color){r, g, b, c.a};
    return (sdfref_color){cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b),
                          cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b),
                          cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b), c.a};
}

static float4 color_record(sdfref_color c, bool straight) {
    const double k = straight ? 1 : c.a;
    return four_floats(c.r * k, c.g * k, c.b * k, c.a);
}

static sdfref_space blend_space(const packer *pack) {
    return pack->linear_light ? SDFREF_SPACE_LINEAR : SDFREF_SPACE_SRGB;
}

float4 pack_light(sdfref_color color, double opacity) {
    color.a *= opacity;
    return color_record(in_space(color, SDFREF_SPACE_LINEAR), false);
}

float4 pack_straight_color(const packer *pack, sdfref_color color) {
    return color_record(in_space(color, blend_space(pack)), true);
}

/* The shape's box before it is rotated, and that rotation. */
typedef struct {
    sdfref_point corner, size, pivot;
    rotation turn;
} paint_box;

static paint_box box_of(const sdfref_geometry *geometry, double scale) {
    const contour plain = contour_unrotated(geometry, scale, FIT_NONE);
    const double cap = geometry->type == SDFREF_SEGMENT ? plain.rx[0] : 0;
    const double along = plain.reach[0] - cap, across = plain.reach[1] - cap;
    const double c = fabs(plain.turn.cos), s = fabs(plain.turn.sin);
    const double x = along * c + across * s + cap, y = along * s + across * c + cap;
    return (paint_box){{plain.centre.x - x, plain.centre.y - y},
                       {2 * x, 2 * y},
                       geometry->has_pivot
                           ? (sdfref_point){geometry->pivot.x * scale, geometry->pivot.y * scale}
                           : plain.centre,
                       rotation_by(geometry->rotate)};
}

/* Each result is the dot product of an axis with the offset from `zero`, all turned with the shape. */
static affine measured_from(const paint_box *box, sdfref_point zero, sdfref_point first,
                            sdfref_point second) {
    const sdfref_point origin = rotate_about(zero, box->pivot, box->turn), none = {0, 0};
    const sdfref_point a = rotate_about(first, none, box->turn), b = rotate_about(second, none, box->turn);
    return (affine){
        {a.x, b.x}, {a.y, b.y}, {-a.x * origin.x - a.y * origin.y, -b.x * origin.x - b.y * origin.y}};
}

/* The stretch of its stops that a gradient's position runs over, from 0 to 1. */
typedef struct {
    double start, length;
} stop_range;

static stop_range range_of(const sdfref_paint *paint) {
    const sdfref_gradient *gradient = paint->gradient;
    if (paint->type == SDFREF_PAINT_CONIC && gradient->extend != SDFREF_EXTEND_PAD)
        return (stop_range){gradient->stops[0].offset, stop_span(gradient)};
    return (stop_range){0, 1};
}

/* False if the gradient is one colour everywhere. */
static bool gradient_map(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint,
                         affine *map) {
    const sdfref_gradient *gradient = paint->gradient;
    const double scale = pack->scene->scale;
    const paint_box box = box_of(&shape->geometry, scale);
    const bool boxed = gradient->units == SDFREF_UNITS_BOX, radial = paint->type == SDFREF_PAINT_RADIAL;
    const sdfref_point unit = boxed ? box.size : (sdfref_point){scale, scale};
    const sdfref_point given = paint->type == SDFREF_PAINT_LINEAR ? gradient->from : gradient->center;
    const sdfref_point zero = {given.x * unit.x + (boxed ? box.corner.x : 0),
                               given.y * unit.y + (boxed ? box.corner.y : 0)};
    if (paint->type == SDFREF_PAINT_CONIC) {
        const rotation seam = rotation_by(gradient->angle);
        *map = measured_from(&box, zero, (sdfref_point){seam.sin, -seam.cos},
                             (sdfref_point){seam.cos, seam.sin});
        return gradient->stop_count > 1 && range_of(paint).length >= ZERO_LENGTH;
    }
    const double x = unit.x * (radial ? gradient->radius : gradient->to.x - given.x);
    const double y = unit.y * (radial ? gradient->radius : gradient->to.y - given.y);
    const double square = x * x + y * y;
    if (gradient->stop_count == 1 || (radial ? lesser(x, y) : sqrt(square)) < ZERO_LENGTH)
        return false;
    *map = radial ? measured_from(&box, zero, (sdfref_point){1 / x, 0}, (sdfref_point){0, 1 / y})
                  : measured_from(&box, zero, (sdfref_point){x / square, y / square}, (sdfref_point){0, 0});
    return true;
}

/* The flags for anything but premultiplied sRGB between clamped ends. */
static uint32_t mixing_flags(const packer *pack, const sdfref_gradient *gradient) {
    const formula *f = &pack->of_others.outer;
    return (f->gradient_clamp == GRADIENT_UNCLAMPED && gradient->space == SDFREF_SPACE_SRGB ? PAINT_UNCLAMPED
                                                                                            : 0) |
           (f->interpolation == INTERPOLATE_STRAIGHT ? PAINT_MIXED_STRAIGHT : 0) |
           (gradient->space == SDFREF_SPACE_LINEAR ? PAINT_MIXED_LINEAR : 0) |
           (gradient->space == SDFREF_SPACE_OKLAB ? PAINT_MIXED_OKLAB : 0) |
           (pack->linear_light ? PAINT_LINEAR_LIGHT : 0);
}

/* Stops of one alpha mix alike whether they are straight or not, and a card can decode the result. */
static bool mixes_as_ramp(const packer *pack, const sdfref_gradient *gradient) {
    const uint32_t harmless = gradient->stops[0].color.a == gradient->stops[1].color.a
                                  ? PAINT_MIXED_STRAIGHT | PAINT_LINEAR_LIGHT
                                  : 0;
    return !(mixing_flags(pack, gradient) & ~harmless);
}

bool paint_is_ramp(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, affine *share) {
    const sdfref_gradient *gradient = paint->gradient;
    if (paint->type != SDFREF_PAINT_LINEAR || gradient->stop_count != 2 ||
        gradient->extend != SDFREF_EXTEND_PAD || gradient->stops[0].offset == gradient->stops[1].offset ||
        !mixes_as_ramp(pack, gradient) || !gradient_map(pack, shape, paint, share))
        return false;
    const double start = gradient->stops[0].offset, width = gradient->stops[1].offset - start;
    *share =
        (affine){{share->x[0] / width, 0}, {share->y[0] / width, 0}, {(share->origin[0] - start) / width, 0}};
    return true;
}

static uint32_t extend_flags(sdfref_extend extend) {
    switch (extend) {
    case SDFREF_EXTEND_PAD: break;
    case SDFREF_EXTEND_REPEAT: return PAINT_REPEAT;
    case SDFREF_EXTEND_REFLECT: return PAINT_REFLECT;
    }
    return 0;
}

/* A position that wraps round never reaches the end, though its float may be rounded up to it. So hard stops
 * there are left out. */
static uint32_t segments_reached(const sdfref_paint *paint) {
    const sdfref_gradient *gradient = paint->gradient;
    const bool conic = paint->type == SDFREF_PAINT_CONIC, repeats = gradient->extend == SDFREF_EXTEND_REPEAT;
    uint32_t count = (uint32_t)gradient->stop_count - 1;
    const double end = conic && repeats ? gradient->stops[count].offset : 1;
    while ((repeats || (conic && gradient->extend == SDFREF_EXTEND_PAD)) && count > 0 &&
           gradient->stops[count - 1].offset == end)
        count--;
    return count;
}

/* A step this steep is whole within any float's last place. */
#define HARD_STEP 1e24

static void set_gradient(packer *pack, paint_data *record, const sdfref_paint *paint, affine map,
                         pixel_box bounds) {
    const sdfref_gradient *gradient = paint->gradient;
    uint32_t mixing = mixing_flags(pack, gradient);
    /* Opaque colours are straight already, which saves the kernels a division. */
    mixing |= mixing && paint_is_opaque(paint) ? PAINT_MIXED_STRAIGHT : 0;
    record->flags |= mixing | extend_flags(gradient->extend) |
                     (paint->type == SDFREF_PAINT_LINEAR ? PAINT_LINEAR : PAINT_RADIAL) |
                     (paint->type == SDFREF_PAINT_CONIC ? PAINT_CONIC : 0);
    if ((record->flags & (PAINT_UNCLAMPED | PAINT_KEEP_STRAIGHT)) ||
        needs_wide_position(paint, map, bounds)) {
        record->flags |= PAINT_WIDE;
        pack->tier = TIER_ANY;
    }
    /* Nor need they be premultiplied afterwards. */
    if (mixing && !(record->flags & PAINT_WIDE) && paint_is_opaque(paint))
        record->flags |= PAINT_KEEP_STRAIGHT;
    pack_needs(pack, mixing ? TIER_PAINTS : TIER_CARDS);
    record->frame = frame_of(map);
    /* The map's two axes are at right angles. */
    record->rate = (float)sqrt(
        greater(map.x[0] * map.x[0] + map.y[0] * map.y[0], map.x[1] * map.x[1] + map.y[1] * map.y[1]));
    const stop_range range = range_of(paint);
    const double lead = gradient->extend == SDFREF_EXTEND_PAD ? 0 : CONIC_PERIOD_LEAD;
    record->period = wide_pair(1 / range.length, (lead - range.start) / range.length);
    if (paint->type == SDFREF_PAINT_CONIC) {
        record->gentle_from = (float)gentle_radius(gradient);
        pack->needs_all_dress = true;
    }
    record->first = (uint32_t)pack->data_count;
    record->count = segments_reached(paint);
    for (const sdfref_stop *stop = gradient->stops; stop < gradient->stops + record->count; stop++) {
        const float4 a =
            color_record(in_space(stop[0].color, gradient->space), mixing & PAINT_MIXED_STRAIGHT);
        const float4 b =
            color_record(in_space(stop[1].color, gradient->space), mixing & PAINT_MIXED_STRAIGHT);
        const double start = (stop->offset - range.start) / range.length,
                     width = (stop[1].offset - stop[0].offset) / range.length;
        const segment_data segment = {.color = a,
                                      .color_change = {b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w},
                                      .start = (float)start,
                                      .start_low = low_part(start),
                                      .inverse_width =
                                          (float)(width > 0 ? lesser(1 / width, HARD_STEP) : HARD_STEP),
                                      .step = width > 0 ? 0 : 1};
        pack_records(pack, &segment, sizeof segment);
    }
}

static uint32_t slow_texel_flags(const packer *pack, const sdfref_image_paint *paint) {
    return (format_is_8_bit(pack->scene->textures[paint->texture].image.format) ? 0 : PAINT_DEEP_TEXELS) |
           (pack->linear_light && !paint->has_tint ? PAINT_LINEAR_LIGHT : 0);
}

/* From device pixels to texels. */
static affine texel_map(const packer *pack, const sdfref_shape *shape, const sdfref_image_paint *paint) {
    const sdfref_area source = paint_source(pack->scene, paint);
    const paint_box box = box_of(&shape->geometry, pack->scene->scale);
    const double x = box.size.x < ZERO_LENGTH ? 0 : source.width / box.size.x;
    const double y = box.size.y < ZERO_LENGTH ? 0 : source.height / box.size.y;
    affine map = measured_from(&box, box.corner, (sdfref_point){x, 0}, (sdfref_point){0, y});
    map.origin[0] += source.x + (x > 0 ? 0 : source.width / 2.0);
    map.origin[1] += source.y + (y > 0 ? 0 : source.height / 2.0);
    return map;
}

/* A shift this near a whole texel is whole. A scale this near 1 moves no texel of any frame by more, and a
 * float holds the whole part of a shift up to the last. */
#define WHOLE_TEXEL 1e-6
#define UNIT_SCALE 1e-11
#define LARGEST_SHIFT 1e6

/* Returns whether the map is only a shift, which the unit path can take. */
static bool place_texels(const packer *pack, const sdfref_image_paint *paint, affine map,
                         texels_data *texels) {
    const sdfref_area source = paint_source(pack->scene, paint);
    const double x = map.origin[0], y = map.origin[1],
                 snap = paint->filter == SDFREF_FILTER_NEAREST ? 0.5 : WHOLE_TEXEL;
    const double whole_x = floor(x + snap), whole_y = floor(y + snap);
    *texels = (texels_data){
        .source = {source.x, source.y, source.x + source.width - 1, source.y + source.height - 1},
        .shift = four_floats(whole_x - 0.5, whole_y - 0.5, x - whole_x < snap ? 0 : x - whole_x,
                             y - whole_y < snap ? 0 : y - whole_y),
        .first = (uint32_t)pack->texture_offsets[paint->texture],
        .pitch = (uint32_t)pack->scene->textures[paint->texture].image.width};
    return !slow_texel_flags(pack, paint) &&
           fabs(map.x[0] - 1) + fabs(map.y[1] - 1) + fabs(map.x[1]) < UNIT_SCALE &&
           fabs(x) + fabs(y) < LARGEST_SHIFT;
}

bool paint_is_mask(const packer *pack, const sdfref_shape *shape, const sdfref_paint *paint,
                   texels_data *mask) {
    return paint->type == SDFREF_PAINT_IMAGE && paint->image->has_tint && !paint->image->opaque &&
           place_texels(pack, paint->image, texel_map(pack, shape, paint->image), mask);
}

/* One float places the texels of a whole tile to 0.03 LSB, up to this many a pixel. */
static bool suits_grid(affine map) {
    enum { MOST_TEXELS = 32 };
    return lesser(map.x[0], map.y[1]) >= 0 && greater(map.x[0], map.y[1]) <= MOST_TEXELS;
}

static void set_image(packer *pack, paint_data *record, const sdfref_shape *shape,
                      const sdfref_image_paint *paint) {
    const bool straight = pack->scene->textures[paint->texture].image.straight;
    const uint32_t slow = slow_texel_flags(pack, paint);
    affine map = texel_map(pack, shape, paint);
    const bool unit = place_texels(pack, paint, map, &record->texels);
    /* Centres that lie on texels need no filter. */
    const bool nearest = paint->filter == SDFREF_FILTER_NEAREST ||
                         (unit && record->texels.shift.z + record->texels.shift.w == 0);
    const bool turned = map.x[1] != 0 || map.y[0] != 0;
    pack_needs(pack, turned ? TIER_BODIES : TIER_PAINTS);
    pack->needs_all_dress |= (slow & PAINT_DEEP_TEXELS) != 0;
    record->flags |= PAINT_IMAGE | slow | (nearest ? PAINT_NEAREST : 0) | (paint->opaque ? PAINT_OPAQUE : 0) |
                     (paint->has_tint ? PAINT_TINT : 0) | (straight ? PAINT_STRAIGHT_TEXELS : 0) |
                     (unit ? PAINT_UNIT : 0) | (!unit && !turned && suits_grid(map) ? PAINT_GRID : 0);
    /* The nudge sends a centre on the line between two texels to the later one, however a float rounds. */
    for (size_t i = 0; i < 2; i++)
        map.origin[i] += nearest ? 1e-5 * hypot(map.x[i], map.y[i]) : -0.5;
    record->frame = frame_of(map);
}

uint32_t pack_paint(packer *pack, const sdfref_shape *shape, const sdfref_paint *paint, pixel_box bounds,
                    bool straight, uint32_t *flags) {
    paint_data record = {.flags = straight ? PAINT_KEEP_STRAIGHT : 0};
    sdfref_color color = paint->color;
    affine map;
    switch (paint->type) {
    case SDFREF_PAINT_COLOR: break;
    case SDFREF_PAINT_LINEAR:
    case SDFREF_PAINT_RADIAL:
    case SDFREF_PAINT_CONIC:
        if (!gradient_map(pack, shape, paint, &map))
            color = paint->gradient->stops[paint->gradient->stop_count - 1].color;
        else if (segments_reached(paint) == 0)
            color = paint->gradient->stops[0].color;
        else
            set_gradient(pack, &record, paint, map, bounds);
        break;
    case SDFREF_PAINT_IMAGE:
        color = paint->image->has_tint ? paint->image->tint : (sdfref_color){0};
        if (!paint->image->has_tint || !paint->image->opaque)
            set_image(pack, &record, shape, paint->image);
        break;
    }
    *flags = record.flags;
    record.color = straight ? pack_straight_color(pack, color) : pack_color(pack, color, 1);
    const bool varies = record.flags & (PAINT_LINEAR | PAINT_RADIAL | PAINT_IMAGE);
    return pack_records(pack, &record, varies ? sizeof record : offsetof(paint_data, frame));
}
