#include "oracle/trial.h"

/* Probes are drawn evenly from these, so that a large area cannot crowd out a small one. */
enum { STRATA = 2 * REGION_COUNT, PROBES_A_STRATUM = MOST_PROBES / 4, FIT_PROBES = 128 };

/* One level, between two values that a float holds, is this near to 1 LSB. */
#define FLOAT_SLACK 1e-4

static size_t stratum_of(uint8_t mark) { return 2U * (mark & MARK_REGION) + !(mark & MARK_FAILING); }

static uint32_t scrambled(uint64_t number) {
    number = (number ^ number >> 17) * 0xED5AD4BB9E3779B1U;
    return (uint32_t)((number ^ number >> 29) * 0xAC4C1B5131848BABU >> 32);
}

static bool is_judged(const trial *t, int32_t x, int32_t y, probe *p) {
    const uint8_t mark = *mark_at(t->judged, x, y);
    *p = (probe){x, y, image_load(&t->judged->actual, x, y),
                 mark_is_edge(mark) || (mark & MARK_SHIFTED) ? t->allowed_on_edges : t->allowed};
    /* Straight bytes round a translucent colour once more. */
    if (t->judged->actual.straight && format_is_8_bit(t->judged->actual.format) && p->actual.a < 1 &&
        t->allowed >= 1)
        p->allowed += 0.5;
    /* A pixel that no shift of its edge could excuse has to get better, not merely stay within that shift. */
    if ((mark & MARK_FAILING) && t->judged->edge_shift > 0) {
        const double before = color_error(image_load(&t->judged->expected, x, y), p->actual);
        p->allowed = clamp(before / 2, t->allowed, p->allowed);
    }
    return !(mark & (MARK_IGNORED | MARK_JUMP | MARK_UNSTABLE)) &&
           isfinite(p->actual.r + p->actual.g + p->actual.b + p->actual.a);
}

static void choose_probes(trial *t) {
    const judgement *j = t->judged;
    struct {
        int32_t x, y;
    } chosen[STRATA][PROBES_A_STRATUM] = {0};
    uint64_t seen[STRATA] = {0}, all = 0;
    rgba first = {0};
    /* Where one colour is expected, another single colour is a wrong colour, not a blank. */
    t->blank = !j->expects_one_color;
    for (int32_t y = 0; y < j->actual.height; y++)
        for (int32_t x = 0; x < j->actual.width; x++) {
            probe p;
            if (!is_judged(t, x, y, &p))
                continue;
            first = all++ ? first : p.actual;
            t->blank = t->blank && color_error(first, p.actual) == 0;
            const size_t stratum = stratum_of(*mark_at(j, x, y));
            if (*mark_at(j, x, y) & MARK_FAILING) {
                t->finite_failures++;
                t->worst_finite =
                    greater(t->worst_finite, color_error(image_load(&j->expected, x, y), p.actual));
            }
            /* Each pixel so far is equally likely to be in each place of the reservoir. */
            const uint64_t count = seen[stratum]++, place = scrambled(all) % (count + 1);
            if (count < PROBES_A_STRATUM && place != count)
                chosen[stratum][count] = chosen[stratum][place];
            if (place < PROBES_A_STRATUM) {
                chosen[stratum][place].x = x;
                chosen[stratum][place].y = y;
            }
        }
    for (size_t i = 0; i < (size_t)STRATA * PROBES_A_STRATUM && t->probe_count < MOST_PROBES; i++)
        if (i / STRATA < seen[i % STRATA])
            is_judged(t, chosen[i % STRATA][i / STRATA].x, chosen[i % STRATA][i / STRATA].y,
                      &t->probes[t->probe_count++]);
}

void trial_begin(trial *t, const judgement *judged, const expectation *expected) {
    /* A theory must do away with most of the error, not merely bring it within a loose tolerance. */
    const double worst = judged->verdict.total.max_error;
    const double allowed =
        worst > 2 ? clamp(judged->tolerance, 1, greater(worst / 4, 1)) : lesser(judged->tolerance, worst / 2);
    const double edge_allowance = judged->edge_tolerance > judged->tolerance ? judged->edge_tolerance : 0;
    *t = (trial){.judged = judged,
                 .expected = expected,
                 .sampler = sampler_open(expected),
                 .allowed = allowed + FLOAT_SLACK,
                 .allowed_on_edges =
                     greater(allowed, edge_allowance) + 255 * judged->edge_shift + FLOAT_SLACK};
    for (size_t i = 0; expected->scene && i < PROFILE_COUNT; i++)
        t->profiles[i] = profile_options(&profile_table[i]);
    choose_probes(t);
}

bool trial_end(trial *t, sdfref_error *error) {
    return (sampler_close(t->sampler) && !t->out_of_memory) || OUT_OF_MEMORY(error);
}

bool theory_variation(const trial *t, const theory *idea, variation *how) {
    *how = variation_none(t->expected->scene);
    bool changes = true;
    /* The later row goes first, so that an option can change a profile. */
    const theory ordered = narrow_first(idea);
    for (size_t i = ordered.count; i-- > 0;) {
        const guess *g = &ordered.guesses[i];
        changes = g->kind->apply(g, (guess_target){t->expected->scene, t->profiles, how}) && changes;
    }
    return changes;
}

static double probe_error(const trial *t, sampler *s, const probe *p) {
    const rgba predicted = sampler_pixel(s, p->x, p->y);
    return lesser(color_error(image_round(&t->judged->actual, predicted), p->actual),
                  color_error(predicted, p->actual));
}

bool fits_probes(trial *t, const theory *idea) {
    variation how;
    if (!theory_variation(t, idea, &how))
        return false;
    sampler_vary(t->sampler, &how);
    for (size_t i = 0; i < t->probe_count; i++) {
        const size_t place = (t->decisive + i) % t->probe_count;
        if (probe_error(t, t->sampler, &t->probes[place]) > t->probes[place].allowed) {
            t->decisive = place;
            return false;
        }
    }
    return true;
}

double probe_misfit(trial *t, const theory *idea, double limit) {
    variation how;
    theory_variation(t, idea, &how);
    if (!(how.zoom > 0 && how.sigma_factor > 0))
        return INFINITY;
    sampler_vary(t->sampler, &how);
    double sum = 0;
    for (size_t i = 0; i < t->probe_count && i < FIT_PROBES && sum < limit; i++) {
        const double error =
            color_error(sampler_pixel(t->sampler, t->probes[i].x, t->probes[i].y), t->probes[i].actual);
        sum += error * error * t->allowed / t->probes[i].allowed;
    }
    return sum;
}

bool confirm(trial *t, theory *idea) {
    const judgement *j = t->judged;
    variation how;
    theory_variation(t, idea, &how);
    /* All passing pixels of a small image, and 100,000 or so of each region of a large one. */
    uint32_t steps[REGION_COUNT];
    for (size_t i = 0; i < REGION_COUNT; i++)
        steps[i] = 1 + (uint32_t)(j->regions[i].pixels / 100000);
    double residual = 0, squares_before = 0, squares_after = 0;
    bool holds = true, ok = true;
#pragma omp parallel reduction(max : residual) reduction(+ : squares_before, squares_after) reduction(&& : holds, ok) if (area_size(image_area(&j->actual)) > 1 << 16)
    {
        sampler *s = sampler_open(t->expected);
        sampler_vary(s, &how);
#pragma omp for schedule(dynamic, 8)
        for (int32_t y = 0; y < j->actual.height; y++)
            for (int32_t x = 0; holds && x < j->actual.width; x++) {
                const uint8_t mark = *mark_at(j, x, y);
                probe p;
                if ((!(mark & MARK_FAILING) &&
                     scrambled((uint64_t)y << 16 | (uint64_t)x) % steps[mark & MARK_REGION]) ||
                    !is_judged(t, x, y, &p))
                    continue;
                const double error = probe_error(t, s, &p);
                residual = greater(residual, error);
                holds = error <= p.allowed;
                const double weight = mark & MARK_FAILING ? 1 : steps[mark & MARK_REGION];
                const double before =
                    j->verdict.wrong_size ? 255 : color_error(image_load(&j->expected, x, y), p.actual);
                squares_before += weight * before * before;
                squares_after += weight * error * error;
            }
        ok = sampler_close(s);
    }
    t->out_of_memory |= !ok;
    idea->residual = residual;
    /* Under a loose tolerance, a wrong theory could pass by spreading the error about. */
    return holds && (residual <= 1 + FLOAT_SLACK || squares_after < squares_before / 2);
}
