/* Reports for people and for CI. They are all made from verdicts as JSON, each with a name and a status. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "oracle/judge.h"

#include <stdio.h>

typedef enum {
    CASE_PASS,
    CASE_FAIL,
    CASE_SKIPPED,
    CASE_ERROR,
    CASE_EXPECTED_FAIL,
    CASE_STATUS_COUNT
} case_status;

typedef struct {
    const char *title;
    int32_t picture_side; /* larger images are cut to this around the worst pixel; 0 for no pictures */
    json_t *cases, *pictures;
    size_t counts[CASE_STATUS_COUNT];
    char *summary; /* text for the top of the page, or NULL */
} report;

/* A case has a judgement, or else a message. Returns the case, which the report owns. */
json_t *report_add(report *r, const char *name, case_status status, const judgement *j, const char *message,
                   sdfref_error *error);
void report_release(report *r);

/* One verdict on all cases, which are its "scenes". It takes `causes` and the fields of `more`. */
json_t *report_total(const report *r, json_t *causes, json_t *more);

/* A run passes if it judged something, and nothing went wrong that was not expected. */
bool report_passes(const report *r);

static inline const char *field_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
static inline double field_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
case_status case_status_of(const json_t *verdict);

/* Whether to colour a stream: it is a terminal, and NO_COLOR is not set. */
bool wants_color(FILE *stream);
void print_status(FILE *stream, case_status status);

/* Control characters in users' text would be commands to a terminal. */
void print_text(FILE *stream, const char *text);
void print_case(FILE *stream, const json_t *verdict, bool with_regions);

/* File writers for a report. */
bool junit_encode(FILE *stream, const void *subject, sdfref_error *error);
bool html_encode(FILE *stream, const void *subject, sdfref_error *error);

/* Allocates an image of the errors in `part`. */
bool heat_map(const judgement *j, sdfref_area part, sdfref_image *map, sdfref_error *error);
json_t *pictures_json(const judgement *j, int32_t side);

#endif
