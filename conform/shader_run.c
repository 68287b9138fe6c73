/* Starts a runner, which is in the folder `runners` beside the program.
 *
 * A runner takes a job file and an output file. It exits with 0 when all is drawn, 2 if the shader is at
 * fault, and 3 if something that it needs is missing. It prints a compiler's message as "@LINE text". */
#include "conform/shader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RUNNER_BAD_SHADER = 2, RUNNER_MISSING = 3, LOADER_MISSING = 127 };

static const struct {
    const char *name, *file;
    bool is_script;
} RUNNERS[] = {{"GLSL", "glsl", false}, {"AGSL", "sksl.mjs", true}, {"WGSL", "wgsl.mjs", true}};

static bool report_missing(language kind, const char *program, const char *why, sdfref_error *error) {
    if (kind == LANGUAGE_GLSL)
        return FAIL(error, SDFREF_ERROR_DEVICE,
                    "the GLSL runner cannot run: %s\nInstall it with `sudo apt-get install libegl-dev "
                    "libgles-dev libegl-mesa0 "
                    "libgl1-mesa-dri`, then build and install sdfref again.",
                    why);
    char folder[2 * PATH_MAX] = "";
    for (const char *c = program; c < strrchr(program, '/'); c++)
        append_text(folder, sizeof folder, *c == '\'' ? "'\\%c'" : "%c", *c);
    return FAIL(error, SDFREF_ERROR_DEVICE,
                "the %s runner cannot run: %s\nInstall it with `sudo apt-get install nodejs npm%s`, then "
                "`npm install --prefix '%s'`.",
                RUNNERS[kind].name, why, kind == LANGUAGE_WGSL ? " libegl1 libgles2 libgl1-mesa-dri" : "",
                folder);
}

static bool report_compiler(const shader_job *job, char *log, sdfref_error *error) {
    const shader *source = job->source;
    size_t first = 1;
    for (const char *c = job->before; *c; c++)
        first += *c == '\n';
    char text[sizeof error->message] = "";
    bool outside = false;
    for (char *line; (line = strsep(&log, "\n"));) {
        if (*line != '@')
            continue;
        const size_t index = strtoul(line + 1, &line, 10) - first;
        if (index < source->line_count)
            append_text(text, sizeof text, "\n%s:%u:%s", source->paths[source->lines[index].file],
                        source->lines[index].line, line);
        else
            append_text(text, sizeof text, "\n%s:%s", source->paths[0], line);
        outside = outside || index >= source->line_count;
    }
    return BAD_INPUT(error, "%s does not compile:%s%s%s", source->paths[0], text,
                     outside ? "\nIt must define " : "", outside ? job->needs : "");
}

static bool write_job(const shader_job *job, const char *path, sdfref_error *error) {
    char *whole = format_text(error, "%s%s%s", job->before, job->source->text, job->after);
    char *image_path = format_text(error, "%s/image.rgba", job->workspace);
    /* Raw bytes are written as they are: straight here, for the runner to premultiply if its language does.
     */
    sdfref_image bytes = {.width = job->image ? job->image->width : 1,
                          .height = job->image ? job->image->height : 1,
                          .straight = true};
    bool ok = whole && image_path && sdfref_image_allocate(&bytes, error);
    if (ok && job->image)
        image_copy(job->image, &bytes);
    char *text = ok && file_write(image_path, raw_encode, &bytes, error)
                     ? json_to_text(json_pack("{so sO s{sb si si}}", "source", text_json(whole), "draws",
                                              job->draws, "image", "given", job->image != NULL, "width",
                                              bytes.width, "height", bytes.height),
                                    error)
                     : NULL;
    ok = text && file_write_text(path, text, error);
    sdfref_image_free(&bytes);
    free(whole);
    free(image_path);
    free(text);
    return ok;
}

static void pass_on_warnings(char *log) {
    for (const char *line; (line = strsep(&log, "\n"));)
        if (strncmp(line, "@warning ", 9) == 0)
            fprintf(stderr, "sdfref: warning: %s\n", line + 9);
}

static bool start_runner(const shader_job *job, const char *program, const char *job_path, const char *out,
                         FILE **pixels, sdfref_error *error) {
    const language kind = job->source->language;
    const char *words[] = {"node", program, job_path, out, NULL};
    process_result result;
    sdfref_error cause;
    if (access(program, R_OK) != 0)
        return report_missing(kind, program, "it was not built or installed", error);
    if (!process_run(words + !RUNNERS[kind].is_script, job->seconds, &result, &cause))
        return report_missing(kind, program, cause.message, error);
    if (result.code == RUNNER_BAD_SHADER)
        return report_compiler(job, result.output, error);
    if (result.code == RUNNER_MISSING || result.code == LOADER_MISSING)
        return report_missing(kind, program, result.output, error);
    *pixels = fopen(out, "a+be");
    if (result.code != 0)
        return FAIL(error, SDFREF_ERROR_DEVICE, "the %s runner %s%s%s", RUNNERS[kind].name, result.ending,
                    *result.output ? ":\n" : "", result.output);
    pass_on_warnings(result.output);
    return true;
}

bool shader_run(const shader_job *job, FILE **pixels, sdfref_error *error) {
    char self[PATH_MAX], relative[32];
    *pixels = NULL;
    if (!realpath("/proc/self/exe", self))
        return FAIL(error, SDFREF_ERROR_DEVICE, "cannot find the runners beside this program: %m");
    snprintf(relative, sizeof relative, "runners/%s", RUNNERS[job->source->language].file);
    char *program = path_beside(self, relative, error);
    char *job_path = format_text(error, "%s/job.json", job->workspace),
         *out = format_text(error, "%s/draws.f32", job->workspace);
    const bool ok = program && job_path && out && write_job(job, job_path, error) &&
                    start_runner(job, program, job_path, out, pixels, error);
    free(program);
    free(job_path);
    free(out);
    return ok && (*pixels || FAIL(error, SDFREF_ERROR_IO, "cannot open what the runner drew: %m"));
}

bool read_draw(FILE *pixels, const sdfref_image *image) {
    return pixels && fread(image->pixels, image_stride(image) * (size_t)image->height, 1, pixels) == 1;
}
