#include "cli/command.h"
#include "opencl/pack.h"
#include "scene/profile_json.h"

#include <float.h>
#include <string.h>

static void print_profile(const char *name, const char *meaning, const options *set) {
    printf("  ");
    print_text(stdout, name);
    printf("%*s %s%s\n", greater_int(13 - (int32_t)strlen(name), 0), "", meaning,
           kernels_support(*set, NULL) ? "" : " (reference only)");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        char text[VALUE_TEXT_SIZE];
        if (option_is_changed(set, id))
            printf("%18s%s=%s\n", "", option_table[id].name, option_text(set, id, text));
    }
}

static void print_names(const char *title, const char *const *names) {
    fputs(title, stdout);
    for (; *names; names++)
        printf(" %s", *names);
    putchar('\n');
}

static void print_options(void) {
    static const char *const others[] = {
        [KIND_RAMP] = ", or any ramp", [KIND_NUMBER] = ", or any number", [KIND_SWITCH] = ""};
    puts(
        "\nOptions for --set. The first value is that of linear; * marks one that only the reference draws:");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        printf("  %-15s %s:\n%17s", option_table[id].name, option_table[id].meaning, "");
        for (size_t i = 0; option_value(id, i); i++) {
            options set = linear_options;
            option_set_text(&set, id, option_value(id, i), NULL);
            printf(" %s%s", option_value(id, i), kernels_support(set, NULL) ? "" : "*");
        }
        puts(others[option_table[id].kind]);
    }
    puts("\nAny ramp is CURVE:START:END:UNIT, as in smoothstep:-0.75:0.75:fwidth. The ends or the unit may "
         "be left out.");
    print_names("  curves:", ramp_curve_names);
    print_names("  units: ", ramp_unit_names);
}

static json_t *profiles_json(const options sets[PROFILE_COUNT]) {
    json_t *profiles = json_array(), *all_options = json_array();
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        json_t *values = json_object();
        bool ok = true;
        for (option_id id = 0; id < OPTION_COUNT; id++) {
            char text[VALUE_TEXT_SIZE];
            ok = ok && json_object_set_new(values, option_table[id].name,
                                           json_string(option_text(&sets[i], id, text))) == 0;
        }
        profiles =
            json_appended(profiles, json_pack("{ss ss sb so}", "name", ok ? profile_table[i].name : NULL,
                                              "meaning", profile_table[i].meaning, "opencl",
                                              kernels_support(sets[i], NULL), "options", values));
    }
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        json_t *values = json_array();
        for (size_t i = 0; option_value(id, i); i++)
            values = json_appended(values, json_string(option_value(id, i)));
        all_options =
            json_appended(all_options, json_pack("{ss ss so}", "name", option_table[id].name, "meaning",
                                                 option_table[id].meaning, "values", values));
    }
    return json_pack("{so so}", "profiles", profiles, "options", all_options);
}

static bool show_all(const arguments *args, sdfref_error *error) {
    options sets[PROFILE_COUNT];
    for (size_t i = 0; i < PROFILE_COUNT; i++)
        sets[i] = profile_options(&profile_table[i]);
    if (flag_text(args, FLAG_SET))
        return BAD_INPUT(error, "--set changes one profile; name it");
    if (flag_text(args, FLAG_JSON))
        return print_json(profiles_json(sets), error);
    puts("Profiles, and where each differs from linear:");
    for (size_t i = 0; i < PROFILE_COUNT; i++)
        print_profile(profile_table[i].name, profile_table[i].meaning, &sets[i]);
    print_options();
    return true;
}

/* Any decimal of this many digits comes back from a double as it was written. */
static bool print_as_written(json_t *json, sdfref_error *error) {
    if (!json)
        return OUT_OF_MEMORY(error);
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
    putchar('\n');
    json_decref(json);
    return true;
}

static bool show_one(const arguments *args, sdfref_error *error) {
    sdfref_scene *scene = sdfref_scene_create(&(sdfref_scene_params){.width = 1, .height = 1}, error);
    bool ok = scene && scene_use_profile(scene, args->operands[0], NULL, error) &&
              apply_scene_flags(args, scene, error);
    if (ok && flag_text(args, FLAG_JSON))
        ok = print_as_written(options_json(&scene->options, profile_find("linear", NULL)), error);
    else if (ok)
        print_profile(profile_label(scene),
                      *scene->options.file ? "differs from linear in these" : scene->profile->meaning,
                      &scene->options);
    sdfref_scene_destroy(scene);
    return ok;
}

static outcome run(const arguments *args, sdfref_error *error) {
    return (args->operand_count ? show_one(args, error) : show_all(args, error)) ? DONE : FAILED;
}

const command profiles_command = {
    .name = "profiles",
    .operands = "[NAME | FILE.json]",
    .summary = "List the profiles and their options, or print one as a file",
    .examples = "  sdfref profiles\n"
                "  sdfref profiles zed --json\n"
                "  sdfref profiles linear --set ramp=smoothstep:-1:1:fwidth,snap=edges --json >mine.json\n",
    .flags = WITH(JSON) | WITH(SET),
    .most_operands = 1,
    .run = run};
