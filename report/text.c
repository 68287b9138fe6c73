/* A verdict for a terminal. */
#include "report/report.h"

#include <stdlib.h>
#include <unistd.h>

bool wants_color(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(refusal && *refusal);
}

void print_status(FILE *stream, case_status status) {
    static const char *const words[] = {"PASS", "FAIL", "SKIP", "ERROR", "XFAIL"};
    static const int32_t colors[] = {32, 31, 33, 31, 33};
    if (wants_color(stream))
        fprintf(stream, "\033[1;%dm%s\033[0m", colors[status], words[status]);
    else
        fputs(words[status], stream);
}

void print_text(FILE *stream, const char *text) {
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        const bool second_range = c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0;
        fputc(second_range || *c == 127 || (*c < ' ' && *c != '\n' && *c != '\t') ? '?' : *c, stream);
        c += second_range;
    }
}

static void print_error(FILE *stream, const char *before, double error) {
    if (error >= INFINITE_ERROR)
        fprintf(stream, "%sinfinite", before);
    else
        fprintf(stream, "%s%.*f", before, error == round(error) ? 0 : error < 0.1 ? 4 : 2, error);
}

static void print_color(FILE *stream, const char *before, const json_t *color) {
    fputs(before, stream);
    for (size_t i = 0; i < 4; i++) {
        const json_t *channel = json_array_get(color, i);
        fprintf(stream, i ? ", %.4g" : "(%.4g",
                json_is_null(channel) ? (double)NAN : round(json_number_value(channel) * 25500) / 100);
    }
    fputc(')', stream);
}

static void print_worst(FILE *stream, const json_t *worst) {
    fprintf(stream, "  worst pixel (%.0f, %.0f)", field_number(worst, "x"), field_number(worst, "y"));
    if (field_text(worst, "region"))
        fprintf(stream, ", %s", field_text(worst, "region"));
    if (json_is_integer(json_object_get(worst, "shape")))
        fprintf(stream, " of shapes[%.0f]", field_number(worst, "shape"));
    if (field_text(worst, "shape_name")) {
        fputs(" \"", stream);
        print_text(stream, field_text(worst, "shape_name"));
        fputc('"', stream);
    }
    print_color(stream, ": expected ", json_object_get(worst, "expected"));
    print_color(stream, ", got ", json_object_get(worst, "actual"));
    fputc('\n', stream);
}

static void print_figures(FILE *stream, const json_t *verdict) {
    static const char *const counted[][2] = {
        {"ignored_pixels", "are ignored"},
        {"non_finite_pixels", "are NaN or infinite"},
        {"jump_pixels", "lie on a jump of the formula, and take its other side"},
        {"shifted_pixels", "fit a shifted edge"}};
    fprintf(stream, "  %.0f of %.0f pixels fail", field_number(verdict, "failing_pixels"),
            field_number(verdict, "pixels"));
    print_error(stream, "; error in LSB: worst ", field_number(verdict, "max_error"));
    print_error(stream, ", mean ", field_number(verdict, "mean_error"));
    print_error(stream, ", RMS ", field_number(verdict, "rms_error"));
    if (json_is_real(json_object_get(verdict, "psnr")))
        fprintf(stream, "; PSNR %.1f dB", field_number(verdict, "psnr"));
    fputc('\n', stream);
    if (field_number(verdict, "max_error") > 0)
        print_worst(stream, json_object_get(verdict, "worst_pixel"));
    for (size_t i = 0; i < COUNT(counted); i++)
        if (field_number(verdict, counted[i][0]) > 0)
            fprintf(stream, "  %.0f pixels %s\n", field_number(verdict, counted[i][0]), counted[i][1]);
}

static void print_regions(FILE *stream, const json_t *regions) {
    if (json_array_size(regions))
        fprintf(stream, "  %-12s %10s %10s  %s\n", "region", "pixels", "failing", "worst");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        const json_t *region = json_array_get(regions, i);
        if (field_number(region, "pixels") == 0)
            continue;
        fprintf(stream, "  %-12s %10.0f %10.0f", field_text(region, "region"), field_number(region, "pixels"),
                field_number(region, "failing_pixels"));
        print_error(stream, "  ", field_number(region, "max_error"));
        fputc('\n', stream);
    }
}

static void print_causes(FILE *stream, const json_t *verdict) {
    const json_t *causes = json_object_get(verdict, "causes");
    if (json_array_size(causes) == 0 && field_number(verdict, "failing_pixels") > 0 &&
        !json_object_get(verdict, "device"))
        fputs("  no known cause explains the difference\n", stream);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i), *next = json_array_get(causes, i + 1);
        const double explanation = field_number(cause, "explanation");
        const bool continues =
            i > 0 && field_number(json_array_get(causes, i - 1), "explanation") == explanation;
        fprintf(stream, "  %s %s: %s",
                continues ? "  and"
                : i       ? "   or"
                          : "cause",
                field_text(cause, "id"), field_text(cause, "detail"));
        if (!next || field_number(next, "explanation") != explanation) {
            print_error(stream, "; with that, the worst error falls from ",
                        field_number(verdict, "max_error"));
            print_error(stream, " to ", field_number(cause, "residual"));
            fputs(" LSB", stream);
        }
        fprintf(stream, ".\n        %s\n", field_text(cause, "fix"));
    }
}

void print_case(FILE *stream, const json_t *verdict, bool with_regions) {
    print_status(stream, case_status_of(verdict));
    fputc(' ', stream);
    print_text(stream, field_text(verdict, "name"));
    if (field_text(verdict, "message")) {
        fputs(": ", stream);
        print_text(stream, field_text(verdict, "message"));
    }
    fputc('\n', stream);
    if (json_is_object(json_object_get(verdict, "worst_pixel")))
        print_figures(stream, verdict);
    if (with_regions)
        print_regions(stream, json_object_get(verdict, "regions"));
    print_causes(stream, verdict);
    const json_t *warnings = json_object_get(verdict, "warnings"),
                 *unmodelled = json_object_get(verdict, "unmodelled");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(stream, "  warning: %s\n", json_string_value(json_array_get(warnings, i)));
    for (size_t i = 0; i < json_array_size(unmodelled); i++)
        fprintf(stream, "%s%s%s", i ? ", " : "  unmodelled by this profile, so drawn as in linear: ",
                json_string_value(json_array_get(unmodelled, i)),
                i + 1 == json_array_size(unmodelled) ? "\n" : "");
}
