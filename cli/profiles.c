#include "cli/command.h"
#include "opencl/pack.h"

static void print_profiles(void) {
    puts("Profiles, and where each differs from linear:");
    for (const profile *p = profile_table; p < profile_table + PROFILE_COUNT; p++) {
        printf("  %-13s %s%s\n", p->name, p->meaning,
               kernels_support(p->options, NULL) ? "" : " (reference only)");
        for (size_t i = 0; i < OPTION_COUNT; i++)
            if (p->options.values[i])
                printf("%18s%s=%s\n", "", option_table[i].name, option_table[i].values[p->options.values[i]]);
    }
    puts(
        "\nOptions for --set. The first value is that of linear; * marks one that only the reference draws:");
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        printf("  %-15s %s:\n%17s", option_table[i].name, option_table[i].meaning, "");
        options set = {0};
        for (; option_table[i].values[set.values[i]]; set.values[i]++)
            printf(" %s%s", option_table[i].values[set.values[i]], kernels_support(set, NULL) ? "" : "*");
        putchar('\n');
    }
}

static json_t *profiles_json(void) {
    json_t *profiles = json_array(), *all_options = json_array();
    for (const profile *p = profile_table; p < profile_table + PROFILE_COUNT; p++) {
        json_t *values = json_object();
        bool ok = true;
        for (size_t i = 0; i < OPTION_COUNT; i++)
            ok = ok && json_object_set_new(values, option_table[i].name,
                                           json_string(option_table[i].values[p->options.values[i]])) == 0;
        profiles = json_appended(profiles, json_pack("{ss ss sb so}", "name", ok ? p->name : NULL, "meaning",
                                                     p->meaning, "opencl", kernels_support(p->options, NULL),
                                                     "options", values));
    }
    for (const option_info *option = option_table; option < option_table + OPTION_COUNT; option++) {
        json_t *values = json_array();
        for (size_t i = 0; option->values[i]; i++)
            values = json_appended(values, json_string(option->values[i]));
        all_options = json_appended(all_options, json_pack("{ss ss so}", "name", option->name, "meaning",
                                                           option->meaning, "values", values));
    }
    return json_pack("{so so}", "profiles", profiles, "options", all_options);
}

static outcome run(const arguments *args, sdfref_error *error) {
    if (flag_text(args, FLAG_JSON))
        return print_json(profiles_json(), error) ? DONE : FAILED;
    print_profiles();
    return DONE;
}

const command profiles_command = {.name = "profiles",
                                  .operands = "",
                                  .summary = "List the profiles, and the options that make them",
                                  .examples = "  sdfref profiles\n",
                                  .flags = WITH(JSON),
                                  .run = run};
