#include "report/report.h"

#include <stdlib.h>

static const char *const STATUS_NAMES[] = {"pass", "fail", "skipped", "error", "expected-fail", NULL};

case_status case_status_of(const json_t *verdict) {
    return (case_status)name_index(STATUS_NAMES, field_text(verdict, "status"));
}

/* Takes both. */
static json_t *merged(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *report_add(report *r, const char *name, case_status status, const judgement *j, const char *message,
                   sdfref_error *error) {
    json_t *verdict = merged(json_pack("{so ss}", "name", text_json(name), "status", STATUS_NAMES[status]),
                             j ? judgement_json(j)
                               : json_pack("{sb sf si s[] so}", "pass", false, "max_error", INFINITE_ERROR,
                                           "failing_pixels", 0, "causes", "message", text_json(message)));
    r->cases = json_appended(r->cases ? r->cases : json_array(), verdict);
    r->pictures = json_appended(
        r->pictures ? r->pictures : json_array(),
        j && r->picture_side && !j->verdict.wrong_size ? pictures_json(j, r->picture_side) : json_null());
    r->counts[status]++;
    if (r->cases && r->pictures)
        return verdict;
    (void)OUT_OF_MEMORY(error);
    return NULL;
}

void report_release(report *r) {
    json_decref(r->cases);
    json_decref(r->pictures);
    free(r->summary);
}

bool report_passes(const report *r) {
    return r->counts[CASE_PASS] + r->counts[CASE_EXPECTED_FAIL] > 0 &&
           r->counts[CASE_FAIL] + r->counts[CASE_ERROR] == 0;
}

json_t *report_total(const report *r, json_t *causes, json_t *more) {
    double worst = 0, failing = 0, jumps = 0;
    for (size_t i = 0; i < json_array_size(r->cases); i++) {
        const json_t *verdict = json_array_get(r->cases, i);
        if (case_status_of(verdict) == CASE_SKIPPED)
            continue;
        worst = greater(worst, field_number(verdict, "max_error"));
        failing += field_number(verdict, "failing_pixels");
        jumps += field_number(verdict, "jump_pixels");
    }
    json_t *total =
        json_pack("{sb sf sI so sI sI sI sI sI sI}", "pass", report_passes(r), "max_error", worst,
                  "failing_pixels", (json_int_t)failing, "causes", causes, "jump_pixels", (json_int_t)jumps,
                  "passed", (json_int_t)r->counts[CASE_PASS], "failed", (json_int_t)r->counts[CASE_FAIL],
                  "skipped", (json_int_t)r->counts[CASE_SKIPPED], "errors", (json_int_t)r->counts[CASE_ERROR],
                  "expected_failures", (json_int_t)r->counts[CASE_EXPECTED_FAIL]);
    return merged(merged(total, more),
                  json_pack("{so}", "scenes", r->cases ? json_incref(r->cases) : json_array()));
}
