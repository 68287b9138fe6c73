#include "opencl/tiers.h"

/* Draws that visit fewer tiles than this keep a GPU busy for less time than a launch of their own would take.
 */
enum { LEAST_VISITS = 1024 };

double draws_in_a_tile(const packed_scene *scene, int32_t tier) {
    const int32_t columns = (scene->settings.frame.width + TILE - 1) / TILE,
                  rows = (scene->settings.frame.height + TILE - 1) / TILE;
    int64_t visits = 0;
    for (; tier < TIER_COUNT; tier++)
        visits += scene->load.of_tier[tier].visits;
    return (double)visits / columns / rows;
}

int32_t highest_tier(const packed_scene *scene) {
    int32_t tier = TIER_ANY;
    while (tier > TIER_CARDS && !scene->load.of_tier[tier].visits)
        tier--;
    return tier;
}

/* A few dressed draws are left to a high tier, if one is launched anyway. */
static int32_t dress_for(const packed_scene *scene, int32_t first) {
    const draw_load *load = &scene->load;
    if (load->needs_all_dress)
        return DRESS_ALL;
    const bool lacks_code =
        (load->low_clips && first < TIER_PAINTS) || (load->low_forms && first == TIER_CARDS);
    if (!lacks_code && load->dressed.visits < (highest_tier(scene) >= TIER_BODIES ? LEAST_VISITS : 1))
        return DRESS_NONE;
    return load->dressed_flags & (DRAW_BODY | CARD_WIDTHS | PAINTED_FILL) ? DRESS_USUAL : DRESS_CORNERS;
}

/* A CPU loses little by a higher tier, so it has few programs to wait for. Nor does a GPU by TIER_PAINTS for
 * TIER_LAYERS, if both are fully dressed. */
uint32_t possible_tiers(const connection *link, int32_t dress) {
    const uint32_t all = (1U << TIER_COUNT) - 1;
    if (link->banded)
        return 1U << TIER_LAYERS | 1U << TIER_BODIES | 1U << TIER_ANY;
    return dress == DRESS_ALL ? all & ~(1U << TIER_LAYERS) : all;
}

/* Each of the tiers gives way to the lowest possible one that draws as much. */
static uint32_t raised(uint32_t tiers, uint32_t possible) {
    uint32_t result = 0;
    for (int32_t tier = 0; tier < TIER_COUNT; tier++)
        result |= (tiers >> tier & 1) << (tier + __builtin_ctz(possible >> tier));
    return result;
}

tier_plan plan_tiers(const connection *link, const packed_scene *scene) {
    const int32_t highest = highest_tier(scene);
    if (link->banded) {
        const int32_t dress = dress_for(scene, TIER_LAYERS);
        const uint32_t tiers = raised(1U << highest, possible_tiers(link, dress));
        return (tier_plan){
            tiers,
            {dress == DRESS_NONE && highest <= TIER_LAYERS ? dress : greater_int(dress, DRESS_USUAL),
             scene->modes}};
    }
    /* A tier is passed over if a tile has more draws than this above it, since it would hand most tiles on.
     */
    static const double most_above[TIER_ANY] = {0.25, 0.25, 0.6, 8};
    int32_t first = TIER_CARDS;
    while (first < TIER_ANY && draws_in_a_tile(scene, first + 1) > most_above[first])
        first++;
    uint32_t tiers = 1U << first | 1U << highest;
    for (int32_t tier = first + 1; tier < highest; tier++)
        tiers |= scene->load.of_tier[tier].visits >= LEAST_VISITS ? 1U << tier : 0;
    const int32_t dress = dress_for(scene, first);
    return (tier_plan){raised(tiers, possible_tiers(link, dress)), {dress, scene->modes}};
}

draw_extent handed_to(tier_plan plan, const packed_scene *scene, int32_t tier) {
    draw_extent all = scene->load.of_tier[tier];
    int32_t lowest = tier;
    while (!(plan.tiers >> (lowest - 1) & 1))
        all = extent_of_both(all, scene->load.of_tier[--lowest]);
    const bool takes_dressed =
        plan.variant.dress == DRESS_NONE && lowest <= TIER_BODIES && tier >= TIER_BODIES;
    return takes_dressed ? extent_of_both(all, scene->load.dressed) : all;
}
