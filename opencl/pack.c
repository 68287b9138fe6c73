#include "opencl/pack.h"

#include <stdlib.h>
#include <string.h>

const char *const kernel_values[] = {"ramp=*",
                                     "inner_ramp=*",
                                     "corner_ramp=*",
                                     "shadow_ramp=*",
                                     "curve=linear",
                                     "curve=smoothstep",
                                     "curve=area",
                                     "curve=hard",
                                     "unit=device",
                                     "unit=logical",
                                     "ramp_where=rounded",
                                     "quad_outset=*",
                                     "distance=quadrant",
                                     "radius_fit=none",
                                     "radius_fit=half-side",
                                     "inner_radius=same",
                                     "inner_radius=per-axis",
                                     "inner_fit=css",
                                     "inner_fit=none",
                                     "border_combine=straight-mix",
                                     "empty_border=skipped",
                                     "empty_border=drawn",
                                     "bare_side=flush",
                                     "interpolation=straight",
                                     "gradient_clamp=off",
                                     "blend_space=linear",
                                     "scope=rects",
                                     "derivatives=*", /* it matters only to units that are not drawn */
                                     "shadow_cutout=seamless",
                                     "shadow_cutout=none",
                                     "shadow_spread=css",
                                     "bevel_offset=even",
                                     NULL};

bool kernels_support(options set, sdfref_error *error) {
    const option_id refused = options_first_unlisted(&set, kernel_values);
    char value[VALUE_TEXT_SIZE];
    return refused == OPTION_COUNT ||
           FAIL(error, SDFREF_ERROR_UNSUPPORTED, "OpenCL does not draw %s=%s; only the reference does",
                option_table[refused].name, option_text(&set, refused, value));
}

static bool has_area_ramp(const formula *f) {
    return f->ramp.curve == CURVE_AREA || f->corner_ramp.curve == CURVE_AREA;
}

static uint32_t formula_modes(const formula_set *f) {
    const bool areas = has_area_ramp(&f->outer) || has_area_ramp(&f->inner) || has_area_ramp(&f->mask) ||
                       has_area_ramp(&f->shadow);
    return (areas ? MODE_AREAS : 0) | (f->outer.blend_space == BLEND_LINEAR ? MODE_LIGHT : 0);
}

packer packer_for(const sdfref_scene *scene, const size_t *texture_offsets, const arc_rules *rules) {
    packer pack = {.scene = scene,
                   .texture_offsets = texture_offsets,
                   .rules = rules,
                   .of_plain_rects = formulas_resolve(&scene->options, scene->scale, true),
                   .of_others = formulas_resolve(&scene->options, scene->scale, false),
                   .ok = true};
    pack.modes = formula_modes(&pack.of_plain_rects) | formula_modes(&pack.of_others);
    pack.linear_light = pack.modes & MODE_LIGHT;
    pack.rects_are_cards = rects_are_cards(&pack.of_plain_rects);
    pack.tail_sigmas = tail_sigmas(scene, pack.linear_light);
    return pack;
}

void packer_begin_batch(packer *pack, draw_data *draws) {
    pack->draws = draws;
    pack->draw_count = pack->data_count = 0;
    pack->tables = (table_chain){0};
    pack->needs_all_dress = false;
    for (size_t i = 0; i < KNOWN_ARCS; i++)
        pack->arcs.known[i].in_batch = false;
}

void packer_release(packer *pack) {
    free(pack->data);
    for (size_t i = 0; i < KNOWN_ARCS; i++)
        free(pack->arcs.known[i].records);
}

uint32_t pack_records(packer *pack, const void *records, size_t size) {
    const size_t offset = pack->data_count, end = offset + size / sizeof(float4);
    pack->ok = pack->ok && (end <= INT32_MAX ||
                            FAIL(pack->error, SDFREF_ERROR_DEVICE, "the packed scene is past 32 GiB"));
    float4 *data =
        pack->ok ? reserve(pack->data, &pack->data_capacity, end, sizeof *data, pack->error) : NULL;
    pack->ok = data != NULL;
    if (!data)
        return 0;
    memcpy(data + offset, records, size);
    pack->data = data;
    pack->data_count = end;
    return (uint32_t)offset;
}

void pack_finish_draw(packer *pack, draw_data *draw, double narrowest) {
    /* A draw that lets things through, and is this wide, has tiles in which it pays to fold it. */
    enum { LEAST_FOLDED_SIDE = 8 * TILE };
    if (narrowest > LEAST_FOLDED_SIDE && !(draw->flags & (DRAW_OPAQUE | DRAW_HOLLOW)))
        pack_needs(pack, pack->fill_folds && (draw->flags & PAINTED_FILL) ? TIER_PAINTS : TIER_LAYERS);
    if (draw->flags & DRAW_SHADOW)
        pack_needs(pack, TIER_LAYERS);
    const bool painted = (draw->flags & (PAINTED_FILL | CARD_IMAGE)) == PAINTED_FILL;
    if (pack->tier < TIER_BODIES && (painted || (draw->flags & (DRAW_BODY | CARD_WIDTHS))))
        draw->flags |= DRAW_DRESSED;
    draw->flags |= (uint32_t)pack->tier << DRAW_TIER_SHIFT;
}
