/* Searches for one cause, then for two, that account for the whole difference. */
#include "oracle/trial.h"

#include <stdlib.h>

enum { MOST_THEORIES = 6, PROMISING = 3 };
_Static_assert(2 * MOST_THEORIES + 1 <= MOST_CAUSES,
               "a verdict holds two causes of each theory, and `nan` or `blank`");

typedef struct {
    trial trial;
    guess guesses[MOST_GUESSES];
    size_t guess_count;
    theory found[MOST_THEORIES];
    size_t found_count;
    uint64_t confirmed_pixels;
} inquiry;

static bool is_relevant(const inquiry *q, const cause_kind *kind, uint32_t needed, uint32_t features) {
    /* Any large enough move empties an image, which says nothing. */
    if (q->trial.blank && (kind->for_images || kind->fitted))
        return false;
    return q->trial.expected->scene ? !needed || (needed & features) : kind->for_images;
}

static void list_guesses(inquiry *q) {
    const sdfref_scene *scene = q->trial.expected->scene;
    const uint32_t features = scene ? scene_features(scene) : 0;
    for (const cause_kind *kind = cause_table; kind < cause_table + CAUSE_KIND_COUNT; kind++)
        for (int32_t variant = 0, count = cause_variants(kind); variant < count; variant++) {
            const theory idea = {{guess_of(kind, variant)}, 1, 0};
            variation how;
            if (q->guess_count < MOST_GUESSES &&
                is_relevant(q, kind, guess_features(idea.guesses), features) &&
                theory_variation(&q->trial, &idea, &how))
                q->guesses[q->guess_count++] = idea.guesses[0];
        }
}

static const cause_kind *narrowest(const theory *idea) { return narrow_first(idea).guesses[0].kind; }
static const cause_kind *widest(const theory *idea) {
    return narrow_first(idea).guesses[idea->count - 1].kind;
}

static bool names_profile(const theory *idea) { return widest(idea) == cause_named("profile"); }

static bool is_known(const inquiry *q, const theory *idea) {
    for (size_t i = 0; i < q->found_count; i++)
        if (narrowest(&q->found[i]) == narrowest(idea) && widest(&q->found[i]) == widest(idea))
            return true;
    return false;
}

/* Once something is found, further theories may take only this many more pixels to confirm: about a second.
 */
enum { MOST_CONFIRMED_PIXELS = 4000000 };

static void consider(inquiry *q, theory idea) {
    if (q->found_count == MOST_THEORIES || (q->found_count && q->confirmed_pixels > MOST_CONFIRMED_PIXELS) ||
        is_known(q, &idea) || !fits_probes(&q->trial, &idea))
        return;
    q->confirmed_pixels += q->trial.finite_failures;
    if (confirm(&q->trial, &idea))
        q->found[q->found_count++] = idea;
}

static bool has_narrow_theory(const inquiry *q) {
    for (size_t i = 0; i < q->found_count; i++)
        if (!names_profile(&q->found[i]))
            return true;
    return false;
}

static bool starts_fitted_kind(const inquiry *q, size_t i) {
    return q->guesses[i].kind->fitted && (i == 0 || q->guesses[i - 1].kind != q->guesses[i].kind);
}

static void try_singles(inquiry *q) {
    for (size_t i = 0; i < q->guess_count; i++)
        consider(q, (theory){{q->guesses[i]}, 1, 0});
    for (size_t i = 0; i < q->guess_count && !has_narrow_theory(q); i++) {
        theory idea = {{q->guesses[i]}, 1, 0};
        if (starts_fitted_kind(q, i) && isfinite(fit_amounts(&q->trial, &idea)))
            consider(q, idea);
    }
}

/* A profile may stand beside a fault of another sort, but not beside a change to its own formula. */
static bool may_pair(const guess *a, const guess *b) {
    const theory idea = {{*a, *b}, 2, 0};
    return a->kind != b->kind && (!names_profile(&idea) || narrowest(&idea) >= cause_named("swap-rb"));
}

/* Fits `fitted` anew beside each of the few guesses that help most, with it or without it. */
static void try_fitted_pairs(inquiry *q, guess fitted) {
    theory alone = {{fitted}, 1, 0};
    fit_amounts(&q->trial, &alone);
    for (size_t count = 1; count <= 2; count++) {
        double misfits[MOST_GUESSES] = {0};
        for (size_t i = 0; i < q->guess_count; i++)
            misfits[i] = !q->guesses[i].is_rare && may_pair(&q->guesses[i], &fitted)
                             ? probe_misfit(&q->trial, &(theory){{q->guesses[i], alone.guesses[0]}, count, 0},
                                            INFINITY)
                             : (double)INFINITY;
        for (size_t round = 0; round < PROMISING && !has_narrow_theory(q); round++) {
            size_t best = 0;
            for (size_t i = 1; i < q->guess_count; i++)
                best = misfits[i] < misfits[best] ? i : best;
            if (best >= q->guess_count || !isfinite(misfits[best]))
                break;
            misfits[best] = INFINITY;
            theory idea = {{q->guesses[best], fitted}, 2, 0};
            fit_amounts(&q->trial, &idea);
            if (idea.guesses[0].kind->fitted) {
                idea = (theory){{idea.guesses[1], idea.guesses[0]}, 2, 0};
                fit_amounts(&q->trial, &idea);
            }
            if (!q->found_count || !names_profile(&idea))
                consider(q, idea);
        }
    }
}

static void try_pairs(inquiry *q) {
    const bool profile_found = q->found_count > 0;
    for (size_t i = 0; i < q->guess_count; i++)
        for (size_t k = i + 1; k < q->guess_count; k++) {
            const theory idea = {{q->guesses[i], q->guesses[k]}, 2, 0};
            if (may_pair(&q->guesses[i], &q->guesses[k]) && !(profile_found && names_profile(&idea)))
                consider(q, idea);
        }
    for (size_t i = 0; i < q->guess_count && !q->found_count; i++)
        if (starts_fitted_kind(q, i))
            try_fitted_pairs(q, q->guesses[i]);
}

/* Residuals within rounding count as equal. Then a profile comes last, and narrow causes first. */
static int by_merit(const void *left, const void *right) {
    const theory *a = left, *b = right;
    const double keys[][2] = {{ceil(greater(a->residual - 1e-4, 1)), ceil(greater(b->residual - 1e-4, 1))},
                              {names_profile(a), names_profile(b)},
                              {(double)(widest(a) - cause_table), (double)(widest(b) - cause_table)},
                              {(double)(narrowest(a) - cause_table), (double)(narrowest(b) - cause_table)}};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static sdfref_cause *add_cause(judgement *j, const cause_kind *kind, size_t explanation, double residual) {
    sdfref_cause *cause = &j->causes[j->verdict.cause_count++];
    *cause = (sdfref_cause){
        .id = kind->id, .fix = kind->fix, .residual = residual, .explanation = (int32_t)explanation};
    return cause;
}

static void report_theory(judgement *j, const trial *t, const theory *idea, size_t explanation) {
    const theory ordered = narrow_first(idea);
    for (const guess *g = ordered.guesses; g < ordered.guesses + ordered.count; g++) {
        sdfref_cause *cause = add_cause(j, g->kind, explanation, idea->residual);
        variation how = variation_none(t->expected->scene);
        g->kind->apply(
            g, (guess_target){t->expected->scene, t->profiles, &how, cause->detail, sizeof cause->detail});
    }
}

static void report(const inquiry *q, judgement *j) {
    const trial *t = &q->trial;
    if (j->verdict.non_finite_pixels) {
        sdfref_cause *cause =
            add_cause(j, cause_named("nan"), 0, q->found_count ? q->found[0].residual : t->worst_finite);
        append_text(cause->detail, sizeof cause->detail, "%.0f pixels are NaN or infinite",
                    (double)j->verdict.non_finite_pixels);
    }
    size_t shown = 0;
    for (; shown < q->found_count && !(t->blank && names_profile(&q->found[shown])); shown++)
        report_theory(j, t, &q->found[shown], shown);
    if (t->blank && t->finite_failures && !j->verdict.non_finite_pixels && !j->verdict.wrong_size) {
        sdfref_cause *cause = add_cause(j, cause_named("blank"), shown, 0);
        append_text(cause->detail, sizeof cause->detail, "every pixel has the same colour");
    }
}

/* An image of another size can only be the scene at another scale. */
static void try_other_size(inquiry *q) {
    const sdfref_scene *scene = q->trial.expected->scene;
    if (!scene || q->trial.blank)
        return;
    const double width = q->trial.judged->actual.width, height = q->trial.judged->actual.height;
    const double scale = width > height ? width / scene->width : height / scene->height;
    const double scales[] = {round(scale * 8) / 8, round(scale * 100) / 100, scale};
    for (size_t i = 0; i < COUNT(scales); i++)
        if (fabs(scene->width * scales[i] - width) < 1 && fabs(scene->height * scales[i] - height) < 1)
            consider(q, (theory){{{cause_named("scale"), 0, {scales[i] / scene->scale}}}, 1, 0});
}

bool diagnose(judgement *j, const expectation *expected, sdfref_error *error) {
    inquiry *q = allocate(1, sizeof *q, error);
    if (!q)
        return false;
    trial_begin(&q->trial, j, expected);
    if (j->verdict.wrong_size) {
        try_other_size(q);
    } else if (q->trial.finite_failures) {
        list_guesses(q);
        try_singles(q);
        /* An edge shift leaves so much room that some pair would fit by chance. */
        if (!has_narrow_theory(q) && !q->trial.blank && j->edge_shift == 0)
            try_pairs(q);
    }
    qsort(q->found, q->found_count, sizeof *q->found, by_merit);
    report(q, j);
    const bool ok = trial_end(&q->trial, error);
    free(q);
    return ok;
}
