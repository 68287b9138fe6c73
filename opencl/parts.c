#include "opencl/parts.h"

enum { LARGEST_PART = 4096 };

static uint32_t target_flags(sdfref_format format) {
    if (format == SDFREF_RGBA_F32)
        return TARGET_FLOATS;
    return format == SDFREF_BGRA8 || format == SDFREF_BGRX8 ? TARGET_BGRA : 0;
}

static sdfref_area damage_hull(const render_target *target, sdfref_area part) {
    int4 hull = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < target_window_count(target); i++) {
        const sdfref_area w = area_intersect(part, target_window(target, i));
        if (!area_is_empty(w))
            hull = hull_of(hull, (int4){w.x, w.y, w.x + w.width, w.y + w.height});
    }
    return (sdfref_area){hull.x, hull.y, hull.z - hull.x, hull.w - hull.y};
}

static int32_t part_side(const sdfref_device *device, sdfref_area frame, sdfref_format stored) {
    int32_t side = LARGEST_PART;
    for (; side > TILE; side /= 2) {
        const sdfref_area part = area_intersect(frame, (sdfref_area){0, 0, side, side});
        const launch_data launch = launch_for(device, part);
        if ((size_t)launch.stride * (size_t)part.height * format_bytes(stored) <= device->link.part_limit &&
            launch_bin_bytes(&launch) <= device->link.part_limit)
            break;
    }
    return side;
}

bool draw_in_parts(sdfref_device *device, const render_target *target, sdfref_format stored,
                   window_drawer *draw, const void *destination, sdfref_error *error) {
    const int32_t side = part_side(device, target->frame, stored);
    bool ok = true;
    for (int32_t y = 0; ok && y < target->frame.height; y += side)
        for (int32_t x = 0; ok && x < target->frame.width; x += side) {
            const sdfref_area hull = damage_hull(target, (sdfref_area){x, y, side, side});
            if (area_is_empty(hull))
                continue;
            const launch_data all = launch_for(device, hull);
            ok = launch_binning(device, &all, error);
            for (size_t i = 0; ok && i < target_window_count(target); i++) {
                const sdfref_area window = area_intersect(hull, target_window(target, i));
                launch_data launch = launch_for(device, window);
                launch.binned = all.binned;
                launch.flags |= target_flags(stored);
                ok = area_is_empty(window) || draw(device, launch, destination, error);
            }
        }
    return ok;
}
