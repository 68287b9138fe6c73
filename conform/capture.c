#include "conform/capture.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* After this many scenes in a row, waiting for the rest would only stall the user's CI. */
enum { MOST_HANGS = 3 };

bool capture_open(capture *c, bool needs_features, uint32_t *features, sdfref_error *error) {
    if (c->port)
        return shader_load(&c->source, c->port, error) &&
               port_declarations(&c->source, needs_features, features, error);
    if (c->folder) {
        DIR *folder = opendir(c->folder);
        return folder ? closedir(folder) == 0
                      : FAIL(error, SDFREF_ERROR_IO, "%s: cannot open the folder: %m", c->folder);
    }
    command_line line;
    const bool ok = command_split(c->command, (const char *const[]){"", "", ""}, &line, error) &&
                    (strstr(c->command, "{out}") ||
                     BAD_INPUT(error, "the command needs {out}, the image that it must write"));
    free(line.text);
    return ok || FAIL_WITHIN(error, "--run");
}

bool capture_begin(capture *c, suite *scenes, sdfref_error *error) {
    if (!c->port)
        return true;
    const uint32_t beyond =
        scenes->features == ALL_FEATURES ? 0 : scenes->features & ~(uint32_t)PORT_FEATURES;
    if (beyond)
        return BAD_INPUT(error,
                         "%s: the port interface cannot describe the feature \"%s\"; judge it with --run",
                         c->port, feature_names[__builtin_ctz(beyond)]);
    scenes->features &= PORT_FEATURES;
    const shader_job job = {.source = &c->source, .workspace = c->workspace, .seconds = c->seconds};
    if (port_run(job, scenes, &c->draws, &c->failure) ||
        (c->failure.status == SDFREF_ERROR_DEVICE && c->draws))
        return true;
    *error = c->failure;
    return false;
}

static bool run_command(capture *c, const suite_scene *entry, const char *out, sdfref_error *error) {
    if (c->hangs >= MOST_HANGS)
        return FAIL(error, SDFREF_ERROR_DEVICE,
                    "not run, since the command passed its time limit on %d scenes in a row", MOST_HANGS);
    char *scene_path = format_text(error, "%s/%s.json", c->workspace, entry->name);
    command_line line = {0};
    process_result result;
    const double start = seconds_now();
    const bool started =
        scene_path && suite_write_scene(entry, scene_path, error) &&
        command_split(c->command, (const char *const[]){scene_path, out, entry->name}, &line, error) &&
        process_run(line.words, c->seconds, &result, error);
    free(line.text);
    free(scene_path);
    c->is_hopeless = !started;
    c->hangs = seconds_now() - start >= c->seconds ? c->hangs + 1 : 0;
    if (!started || (result.code == 0 && access(out, F_OK) == 0))
        return started;
    return FAIL(error, SDFREF_ERROR_DEVICE, "the command %s%s%s%s", result.ending,
                result.code ? "" : " but wrote no image", *result.output ? ":\n" : "", result.output);
}

bool capture_scene(capture *c, const suite_scene *entry, sdfref_image *image, sdfref_error *error) {
    if (c->port)
        return port_compose(entry->scene, c->draws, image, error) &&
               (image->pixels || FAIL(error, SDFREF_ERROR_DEVICE, "the runner did not finish this scene"));
    char *path =
        format_text(error, "%s/%s.%s", c->folder ? c->folder : c->workspace, entry->name, c->extension);
    if (path && c->folder && c->either_extension && access(path, F_OK) != 0) {
        char *extension = strrchr(path, '.');
        memcpy(extension, ".npy", sizeof ".npy");
        if (access(path, F_OK) != 0)
            memcpy(extension, ".png", sizeof ".png");
    }
    const bool ok =
        path && (c->folder || run_command(c, entry, path, error)) && sdfref_image_read(image, path, error);
    free(path);
    return ok;
}

void capture_close(capture *c) {
    if (c->draws)
        fclose(c->draws);
    shader_release(&c->source);
}
