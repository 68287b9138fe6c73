/* Finds the numbers of a fitted cause: an offset, or a factor on the scale or on sigma. */
#include "oracle/trial.h"

enum { FARTHEST_OFFSET = 32 };

typedef struct {
    trial *t;
    theory *idea;
    double misfit;
} search;

static double *amounts_of(theory *idea) { return idea->guesses[idea->count - 1].amounts; }

static bool improve(search *s, double first, double second) {
    theory moved = *s->idea;
    amounts_of(&moved)[0] = first;
    amounts_of(&moved)[1] = second;
    const double misfit = probe_misfit(s->t, &moved, s->misfit);
    if (!(misfit < s->misfit))
        return false;
    *s->idea = moved;
    s->misfit = misfit;
    return true;
}

/* Whole shifts need only the expected image, so many can be tried. */
static vec best_whole_offset(const trial *t) {
    const sdfref_image *expected = &t->judged->expected;
    vec best = {0, 0};
    double least = INFINITY;
    for (int32_t dy = -FARTHEST_OFFSET; dy <= FARTHEST_OFFSET; dy++)
        for (int32_t dx = -FARTHEST_OFFSET; dx <= FARTHEST_OFFSET; dx++) {
            double sum = dx * dx + dy * dy;
            for (const probe *p = t->probes; p < t->probes + t->probe_count && sum < least; p++) {
                const double error = color_error(
                    p->actual, image_load(expected, (int32_t)clamp(p->x - dx, 0, expected->width - 1),
                                          (int32_t)clamp(p->y - dy, 0, expected->height - 1)));
                sum += error * error;
            }
            best = sum < least ? (vec){dx, dy} : best;
            least = lesser(least, sum);
        }
    return best;
}

/* Walks downhill, halving the step when no move helps. */
static void descend(search *s, int32_t dimensions, double step, double finest) {
    for (int32_t moves = 0; step >= finest && moves < 60; moves++) {
        bool moved = false;
        for (int32_t i = 0; i < 2 * dimensions && !moved; i++) {
            const double *at = amounts_of(s->idea), by = i % 2 ? -step : step;
            moved = dimensions == 1 ? improve(s, at[0] * (1 + by), 0)
                                    : improve(s, at[0] + (i < 2 ? by : 0), at[1] + (i < 2 ? 0 : by));
        }
        step /= moved ? 1 : 2;
    }
}

double fit_amounts(trial *t, theory *idea) {
    const cause_kind *kind = idea->guesses[idea->count - 1].kind;
    search s = {t, idea, INFINITY};
    improve(&s, kind->fitted == 1, 0);
    for (int32_t i = 0; i < kind->variants; i++)
        improve(&s, kind->likely[i][0], kind->likely[i][1]);
    if (kind->fitted == 2) {
        if (!t->has_whole_offset)
            t->whole_offset = best_whole_offset(t);
        t->has_whole_offset = true;
        improve(&s, t->whole_offset.x, t->whole_offset.y);
        descend(&s, 2, 0.5, 0x1p-10);
    } else {
        for (int32_t i = -12; i <= 12; i++)
            improve(&s, pow(1.05, i), 0);
        descend(&s, 1, 0.025,
                1e-3 / (t->expected->window.x + greater(t->judged->actual.width, t->judged->actual.height)));
    }
    /* A round number is the likelier one, where it fits too. */
    theory rounded = *idea;
    for (size_t i = 0; i < 2; i++)
        amounts_of(&rounded)[i] = round(amounts_of(idea)[i] * 100) / 100;
    if (fits_probes(t, &rounded))
        *idea = rounded;
    return s.misfit;
}
