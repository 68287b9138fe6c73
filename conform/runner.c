#include "conform/runner.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOADER_MISSING = 127 };

static const char GL_PACKAGES[] = "libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri";

static const struct {
    const char *name, *file, *packages;
    bool is_script, needs_npm;
} RUNNERS[] = {[RUNNER_GLES] = {"GLSL", "glsl", GL_PACKAGES, false, false},
               [RUNNER_GL] = {"GLSL", "glsl", GL_PACKAGES, false, false},
               [RUNNER_WEBGPU] = {"WGSL", "webgpu.mjs", "nodejs npm libvulkan1 chromium-common", true, true},
               [RUNNER_SKIA] = {"AGSL", "sksl.mjs", "nodejs npm", true, true},
               [RUNNER_ADAPTER] = {"adapter", "adapter_host.mjs", "nodejs", true, false},
               [RUNNER_STARTER] = {"adapter", "starter.mjs", "nodejs", true, false}};

static bool report_missing(runner *r, const char *why, sdfref_error *error) {
    char next[2 * PATH_MAX] = "";
    if (RUNNERS[r->kind].needs_npm) {
        append_text(next, sizeof next, ", then `npm install --prefix '");
        for (const char *c = r->program; c < strrchr(r->program, '/'); c++)
            append_text(next, sizeof next, *c == '\'' ? "'\\%c'" : "%c", *c);
        append_text(next, sizeof next, "'`");
    } else if (!RUNNERS[r->kind].is_script) {
        append_text(next, sizeof next, ", then build and install sdfref again");
    }
    r->was_missing = true;
    return FAIL(error, SDFREF_ERROR_DEVICE,
                "the %s runner cannot run: %s\nInstall it with `sudo apt-get install %s`%s.",
                RUNNERS[r->kind].name, why, RUNNERS[r->kind].packages, next);
}

bool runner_start(runner *r, runner_kind kind, double seconds, sdfref_error *error) {
    char self[PATH_MAX], relative[64];
    *r = (runner){.kind = kind};
    if (!realpath("/proc/self/exe", self))
        return FAIL(error, SDFREF_ERROR_DEVICE, "cannot find the runners beside this program: %m");
    snprintf(relative, sizeof relative, "runners/%s", RUNNERS[kind].file);
    r->program = path_beside(self, relative, error);
    if (!r->program)
        return false;
    if (access(r->program, R_OK) != 0)
        return report_missing(r, "it was not built or installed", error);
    const char *words[] = {"node", r->program, NULL};
    sdfref_error cause;
    /* An adapter's console.log is how its author looks into it. */
    return peer_start(&r->process, RUNNERS[kind].is_script ? words : words + 1, kind == RUNNER_ADAPTER,
                      seconds, &cause) ||
           report_missing(r, cause.message, error);
}

void runner_stop(runner *r) {
    peer_stop(&r->process);
    free(r->program);
    r->program = NULL;
}

static bool report_death(runner *r, sdfref_error *error) {
    process_result result;
    peer_mourn(&r->process, &result);
    if (result.code == LOADER_MISSING)
        return report_missing(r, result.output, error);
    if (r->kind == RUNNER_ADAPTER)
        return BAD_INPUT(error, "the adapter gave no answer: it %s", result.ending);
    return FAIL(error, SDFREF_ERROR_DEVICE, "the %s runner %s%s%s", RUNNERS[r->kind].name, result.ending,
                *result.output ? ":\n" : "", result.output);
}

bool runner_ask(runner *r, request question, message *reply, sdfref_error *error) {
    message answer = {0};
    if (reply)
        *reply = answer;
    if (!question.fields)
        return OUT_OF_MEMORY(error);
    if (!runner_lives(r)) {
        json_decref(question.fields);
        return FAIL(error, SDFREF_ERROR_DEVICE, "the runner did not get as far as this");
    }
    FILE *to = r->process.to;
    if (!message_write(to, question.fields, question.bytes, question.size) ||
        (question.more && fputs(question.more, to) == EOF) || fflush(to) != 0 ||
        !message_read(r->process.from, &answer))
        return report_death(r, error);
    const char *missing = text_of(answer.fields, "missing"), *fault = text_of(answer.fields, "failed");
    const bool ok = (!*missing || report_missing(r, missing, error)) &&
                    (!*fault || FAIL(error, SDFREF_ERROR_DEVICE, "the %s runner failed: %s",
                                     RUNNERS[r->kind].name, fault));
    if (ok && reply)
        *reply = answer;
    else
        message_release(&answer);
    return ok;
}
