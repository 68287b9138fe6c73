#include "scene/profile_json.h"

#include <string.h>

/* Whatever the bytes cannot hold is given a value that the kernels refuse. */
void bridge_write_bytes(options *set) {
    bool beyond = false;
    for (option_id id = 0; id < OPTION_TOTAL; id++) {
        char buffer[VALUE_TEXT_SIZE];
        const bool changed = option_is_changed(set, id);
        const int32_t index = changed ? name_index(option_table[id].values, option_text(set, id, buffer)) : 0;
        if ((size_t)id < OPTION_COUNT)
            set->values[id] = (uint8_t)greater_int(index, 0);
        beyond = beyond || index < 0 || (changed && (size_t)id >= OPTION_COUNT);
    }
    if (beyond)
        set->target = TARGET_UNORM8;
    memcpy(set->last_written, set->values, OPTION_COUNT);
}

options bridge_read_bytes(const options *set) {
    options read = *set;
    for (option_id id = 0; (size_t)id < OPTION_COUNT; id++)
        if (set->values[id] != set->last_written[id])
            option_set_text(&read, id, option_table[id].values[set->values[id]], NULL);
    return read;
}

options options_for_others(options set) {
    set.ramp_where = set.quad_outset = set.distance = set.radius_fit = set.inner_radius = set.border_combine =
        0;
    if (set.scope == SCOPE_RECTS)
        set.ramp = RAMP_LINEAR;
    return set;
}

options options_for_shape(options set, const sdfref_geometry *geometry) {
    if (!is_plain_rect(geometry))
        return options_for_others(set);
    if (set.ramp == RAMP_AREA) {
        set.distance = set.inner_radius = 0;
        if (set.radius_fit == FIT_NONE)
            set.radius_fit = FIT_CSS;
    }
    return set;
}

__attribute__((constructor)) static void load_profiles(void) {
    for (size_t i = 0; i < PROFILE_COUNT; i++)
        profile_table[i].options = profile_options(&profile_table[i]);
}
