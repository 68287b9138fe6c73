/* A whole run in a few lines: counts by feature, causes pooled over scenes, and the closest profile. */
#include "conform/suite.h"

#include "oracle/causes.h"

#include <stdlib.h>
#include <string.h>

bool score_profiles(profile_scores *scores, const sdfref_scene *scene, const sdfref_image *image,
                    judge_params params, sdfref_error *error) {
    params.params.skip_diagnosis = true;
    params.excuse_jumps = false;
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        sdfref_scene other = *scene;
        other.profile = &profile_table[i];
        other.options = other.profile->options;
        judgement *j = judge(&other, NULL, image, &params, error);
        if (!j)
            return false;
        scores->passes[i] += j->verdict.pass;
        scores->error_sums[i] += j->verdict.total.rms_error;
        sdfref_verdict_destroy(&j->verdict);
    }
    scores->scenes++;
    return true;
}

static json_t *closest_json(const profile_scores *scores) {
    if (!scores->scenes)
        return json_null();
    size_t best = 0;
    for (size_t i = 1; i < PROFILE_COUNT; i++)
        if (scores->passes[i] > scores->passes[best] ||
            (scores->passes[i] == scores->passes[best] &&
             scores->error_sums[i] < 0.99 * scores->error_sums[best]))
            best = i;
    return json_pack("{ss sI sI sf}", "name", profile_table[best].name, "passed",
                     (json_int_t)scores->passes[best], "of", (json_int_t)scores->scenes, "rms_error",
                     scores->error_sums[best] / (double)scores->scenes);
}

static bool has_feature(const json_t *verdict, const char *feature) {
    const json_t *features = json_object_get(verdict, "features");
    for (size_t i = 0; feature && i < json_array_size(features); i++)
        if (strcmp(json_string_value(json_array_get(features, i)), feature) == 0)
            return true;
    return !feature && json_array_size(features) == 0;
}

static json_t *table_json(const report *results) {
    json_t *rows = json_array();
    for (size_t row = 0; row <= FEATURE_COUNT; row++) {
        const char *feature = row ? feature_names[row - 1] : NULL;
        int32_t counts[CASE_STATUS_COUNT] = {0}, all = 0;
        double worst = 0;
        for (size_t i = 0; i < json_array_size(results->cases); i++) {
            const json_t *verdict = json_array_get(results->cases, i);
            if (!has_feature(verdict, feature))
                continue;
            all++;
            counts[case_status_of(verdict)]++;
            worst = case_status_of(verdict) == CASE_SKIPPED
                        ? worst
                        : greater(worst, field_number(verdict, "max_error"));
        }
        if (all)
            rows = json_appended(rows, json_pack("{ss si si si si sf}", "feature", feature ? feature : "none",
                                                 "passed", counts[CASE_PASS], "failed",
                                                 counts[CASE_FAIL] + counts[CASE_ERROR], "expected_failures",
                                                 counts[CASE_EXPECTED_FAIL], "skipped", counts[CASE_SKIPPED],
                                                 "max_error", worst));
    }
    return rows;
}

static const json_t *find_cause(const json_t *verdict, const char *id) {
    const json_t *causes = json_object_get(verdict, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++)
        if (strcmp(field_text(json_array_get(causes, i), "id"), id) == 0)
            return json_array_get(causes, i);
    return NULL;
}

/* What the pooled causes so far leave of a scene's failure, in the explanation that they come nearest to
 * completing: 0 once they hold all of one. `with` counts as pooled too. */
static double unexplained(const json_t *verdict, const json_t *pooled, const char *with) {
    const json_t *causes = json_object_get(verdict, "causes");
    double least = 1, size = 0, missing = 0;
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i), *next = json_array_get(causes, i + 1);
        size++;
        missing += strcmp(field_text(cause, "id"), with) != 0 && !find_cause(pooled, field_text(cause, "id"));
        if (next && field_number(next, "explanation") == field_number(cause, "explanation"))
            continue;
        least = lesser(least, missing / size);
        size = missing = 0;
    }
    return least;
}

/* The cause's detail is the one that most scenes give. */
static json_t *pooled_cause(const report *results, const cause_kind *kind) {
    const json_t *commonest = NULL;
    int32_t scenes = 0, most = 0;
    double residual = 0;
    for (size_t i = 0; i < json_array_size(results->cases); i++) {
        const json_t *cause = find_cause(json_array_get(results->cases, i), kind->id);
        int32_t alike = 0;
        for (size_t k = 0; cause && k < json_array_size(results->cases); k++)
            alike += json_equal(
                json_object_get(cause, "detail"),
                json_object_get(find_cause(json_array_get(results->cases, k), kind->id), "detail"));
        commonest = alike > most ? cause : commonest;
        most = greater_int(most, alike);
        scenes += cause != NULL;
        residual = greater(residual, field_number(cause, "residual"));
    }
    return json_pack("{ss ss sf si ss}", "id", kind->id, "detail", field_text(commonest, "detail"),
                     "residual", residual, "scenes", scenes, "fix", kind->fix);
}

/* Takes the cause that explains most of what is left, until none helps. A profile waits for all the others.
 */
static json_t *pool_causes(const report *results, int32_t *left) {
    json_t *pooled = json_pack("{s[]}", "causes");
    for (const cause_kind *best = cause_table; pooled && best;) {
        double most = 0;
        best = NULL;
        for (const cause_kind *kind = cause_table; kind < cause_table + cause_kind_count; kind++) {
            double gain = 0;
            for (size_t i = 0; i < json_array_size(results->cases); i++)
                gain += unexplained(json_array_get(results->cases, i), pooled, "") -
                        unexplained(json_array_get(results->cases, i), pooled, kind->id);
            if (gain > most && !(best && kind == cause_named("profile"))) {
                most = gain;
                best = kind;
            }
        }
        if (best &&
            json_array_append_new(json_object_get(pooled, "causes"), pooled_cause(results, best)) != 0) {
            json_decref(pooled);
            pooled = NULL;
        }
    }
    for (size_t i = 0; i < json_array_size(results->cases); i++) {
        const json_t *verdict = json_array_get(results->cases, i);
        *left += case_status_of(verdict) == CASE_FAIL && unexplained(verdict, pooled, "") > 0;
    }
    json_t *causes = json_incref(json_object_get(pooled, "causes"));
    json_decref(pooled);
    return causes;
}

json_t *suite_summary(const suite *scenes, const report *results, const profile_scores *scores) {
    int32_t left = 0;
    json_t *causes = pool_causes(results, &left);
    return report_total(results, causes,
                        json_pack("{si ss si so so}", "suite_version", scenes->version, "profile",
                                  scenes->scenes[0].scene->profile->name, "unexplained", left,
                                  "closest_profile", closest_json(scores), "features", table_json(results)));
}

static void print_table(FILE *stream, const json_t *rows) {
    fprintf(stream, "%-16s %6s %6s %6s %7s  %s\n", "feature", "pass", "fail", "xfail", "skipped",
            "worst LSB");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const double passed = field_number(row, "passed"), failed_count = field_number(row, "failed"),
                     known = field_number(row, "expected_failures");
        const double worst = field_number(row, "max_error");
        fprintf(stream, "%-16s %6.0f %6.0f %6.0f %7.0f", field_text(row, "feature"), passed, failed_count,
                known, field_number(row, "skipped"));
        if (passed + failed_count + known > 0)
            fprintf(stream, "  %.2f", worst < INFINITE_ERROR ? worst : (double)INFINITY);
        fputc('\n', stream);
    }
}

static void print_pooled(FILE *stream, const json_t *summary) {
    const json_t *causes = json_object_get(summary, "causes"),
                 *closest = json_object_get(summary, "closest_profile");
    const double failures = field_number(summary, "failed"), left = field_number(summary, "unexplained");
    if (failures == 0)
        return;
    fprintf(stream, "\n%.0f %s", failures, failures == 1 ? "scene fails" : "scenes fail");
    if (left > 0)
        fprintf(stream, ", %.0f with no known cause", left);
    for (size_t i = 0; left == 0 && i < json_array_size(causes); i++)
        fprintf(stream, "%s%s", i ? ", " : ", all explained by ",
                field_text(json_array_get(causes, i), "id"));
    fputs(".\n", stream);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        fprintf(stream, "  %s, in %.0f: %s.\n      %s\n", field_text(cause, "id"),
                field_number(cause, "scenes"), field_text(cause, "detail"), field_text(cause, "fix"));
    }
    if (json_is_object(closest))
        fprintf(stream, "The closest profile is %s, under which %.0f of %.0f scenes pass.\n",
                field_text(closest, "name"), field_number(closest, "passed"), field_number(closest, "of"));
}

void print_suite_summary(FILE *stream, const json_t *summary) {
    print_table(stream, json_object_get(summary, "features"));
    print_pooled(stream, summary);
    fputc('\n', stream);
    print_status(stream, json_is_true(json_object_get(summary, "pass")) ? CASE_PASS : CASE_FAIL);
    fprintf(stream, " in profile %s, suite version %.0f: %.0f passed, %.0f failed, %.0f skipped",
            field_text(summary, "profile"), field_number(summary, "suite_version"),
            field_number(summary, "passed"), field_number(summary, "failed"),
            field_number(summary, "skipped"));
    const double known = field_number(summary, "expected_failures"), errors = field_number(summary, "errors");
    if (known > 0)
        fprintf(stream, ", %.0f failed as expected", known);
    if (errors > 0)
        fprintf(stream, ", %.0f gave no image", errors);
    fputs(field_number(summary, "passed") + field_number(summary, "failed") + known == 0
              ? "; no scene was judged\n"
              : "\n",
          stream);
}
