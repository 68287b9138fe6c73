/* Options as users write them, and the formulas that they stand for. */
#include "scene/profile_json.h"
#include "tests/support/helpers.h"

static sdfref_scene *empty_scene(void) { return scene_of("{'size':[8,8],'shapes':[]}"); }

static const options *options_of(const char *spec) {
    sdfref_scene *scene = empty_scene();
    MUST(sdfref_scene_set_profile(scene, json("%s", spec), &error));
    return &scene->options;
}

Test(formulas, each_profile_is_its_own_file_and_what_the_command_prints) {
    for (const profile *named = profile_table; named < profile_table + PROFILE_COUNT; named++) {
        const options built_in = profile_options(named);
        cr_expect(same_options(&built_in, options_of(text("scene/profiles/%s.json", named->name))), "%s",
                  named->name);
        EXITS(shell("$sdfref profiles %s --json >$T/printed.json", named->name), 0);
        cr_expect(same_options(&built_in, options_of(scratch("printed.json"))), "%s", named->name);
    }
}

Test(formulas, every_value_comes_back_from_text_and_from_json) {
    for (option_id id = 0; id < OPTION_COUNT; id++)
        for (size_t i = 0; option_value(id, i); i++) {
            options set = linear_options;
            char buffer[VALUE_TEXT_SIZE];
            MUST(option_set_text(&set, id, option_value(id, i), &error));
            cr_expect_str_eq(option_text(&set, id, buffer), option_value(id, i));
            cr_expect_eq(same_options(&set, &linear_options), i == 0);
            json_t *written = options_json(&set, profile_table);
            sdfref_scene *scene = empty_scene();
            MUST(scene_read_profile(scene, written, NULL, &error));
            cr_expect(same_options(&set, &scene->options), "%s=%s", option_table[id].name,
                      option_value(id, i));
            json_decref(written);
        }
    cr_expect_eq(linear_options.written.sharp_sigma, strtod(option_value(OPTION_sharp_sigma, 0), NULL));
}

Test(formulas, three_ways_to_write_a_ramp) {
    const options *object = options_of("{'ramp':{'curve':'smoothstep','start':-0.75,'end':-0.1}}");
    cr_expect(same_options(object, options_of("{'ramp':'warp-article'}")));
    cr_expect(same_options(object, options_of("{'ramp':'smoothstep:-.75:-0.1:device'}")));
    cr_expect(same_options(options_of("{'ramp':'linear:fwidth'}"),
                           options_of("{'ramp':{'curve':'linear','unit':'fwidth'}}")));
    const run_result r =
        shell("$sdfref profiles exact --set 'ramp=linear:-0.1:0.7:logical, quad_outset=2' --json");
    HOLDS(r.out, "\"start\": -0.1,");
    cr_expect(
        same_options(options_of(r.out), options_of("{'quad_outset':2,'ramp':'linear:-0.1:0.7:logical'}")));
}

Test(formulas, a_bad_option_gives_its_path_and_the_allowed_values) {
    static const char *const cases[][3] = {
        {"{'snap':'pixels'}", "mine.json: snap: ", "none, edges, origin-and-size"},
        {"{'snap':true}", "mine.json: snap: ", "none, edges"},
        {"{'snap':1}", "mine.json: snap: ", "none, edges"},
        {"{'snapp':'none'}", "mine.json: snapp: ", "nearest is \"snap\""},
        {"{'quad_outset':-1}", "quad_outset: ", "any number from 0 to 64"},
        {"{'ramp':'cosine'}", "ramp: ", "smoothstep-outside; or CURVE:START:END:UNIT"},
        {"{'ramp':'linear:0:x'}", "ramp: ", "CURVE:START:END:UNIT"},
        {"{'ramp':'linear:px'}", "ramp: the unit: ", "device, logical, fwidth, gradient"},
        {"{'inner_ramp':{'curve':'linear','unit':'px'}}",
         "inner_ramp.unit: ", "device, logical, fwidth, gradient"},
        {"{'ramp':{'start':0}}", "ramp.curve: ", "required"},
        {"{'ramp':{'curve':'linear','start':1,'end':-1}}", "ramp: ", "must be below the end"},
        {"{'ramp':'linear:0:65'}", "ramp: ", "between -64 and 64"},
        {"{'ramp':'area:fwidth'}", "ramp: ", "takes no start, end or unit"},
        {"{'base':'lineal'}", "mine.json: base: ", "css; or a FILE.json"},
        {"{'base':'mine.json'}", "mine.json", "circle"},
        {"{'base':'absent.json'}", "base: ", "absent.json"},
        {"['linear']", "mine.json: ", "a profile is an object"},
        {"{'snap':'edges',\n}", "mine.json: ", "line 2"}};
    sdfref_scene *scene = empty_scene();
    for (size_t i = 0; i < COUNT(cases); i++) {
        cr_expect_not(
            sdfref_scene_set_profile(scene, file_with("mine.json", json("%s", cases[i][0])), &error));
        HOLDS(error.message, cases[i][1]);
        HOLDS(error.message, cases[i][2]);
    }
    cr_expect(same_options(&scene->options, &linear_options));
    HOLDS(shell("$sdfref profiles linear --set ramp=smoothstep,-1,1").err, "commas separate options");
}

Test(formulas, a_file_works_wherever_a_name_does) {
    EXITS(shell("mkdir $T/team"), 0);
    file_with("team/shared.json", json("\xEF\xBB\xBF{'base':'smoothstep',\r\n'comment':'ours'}"));
    const char *mine = file_with("team/mine.json", json("{'base':'shared.json','snap':'edges'}"));
    cr_expect(same_options(options_of(mine), options_of("{'ramp':'smoothstep','snap':'edges'}")));
    EXITS(shell("$sdfref render fixtures/card.json --profile %s --backend reference -o $T/a.png", mine), 0);
    EXITS(shell("$sdfref compare fixtures/card.json $T/a.png --set ramp=smoothstep,snap=edges"), 0);
    const run_result r = shell("$sdfref compare fixtures/card.json $T/a.png --profile %s --json", mine);
    cr_expect_str_eq(field_text(parsed(r.out), "profile"), "mine.json");
}

Test(formulas, what_a_released_value_implies_can_be_overridden) {
    formula_set f = formulas_resolve(options_of("warp-article"), 1, true);
    cr_expect(f.inner.ramp.curve == CURVE_SMOOTHSTEP && f.inner.ramp.start == -0.5);
    cr_expect_eq(f.outer.empty_border, EMPTY_BORDER_DRAWN);
    f = formulas_resolve(options_of("{'base':'warp-article','border_combine':'partition'}"), 1, true);
    cr_expect(same_ramp(&f.inner.ramp, &f.outer.ramp) && f.outer.empty_border == EMPTY_BORDER_SKIPPED);
    f = formulas_resolve(
        options_of("{'base':'warp-article','inner_ramp':'linear:logical','empty_border':'skipped'}"), 3,
        true);
    cr_expect(same_ramp(&f.inner.ramp, &(edge_ramp){CURVE_LINEAR, UNIT_DEVICE, -1.5, 1.5}));
    cr_expect_eq(f.outer.empty_border, EMPTY_BORDER_SKIPPED);
    cr_expect(same_ramp(&f.mask.ramp, &linear_options.written.ramp));
}

Test(formulas, a_list_of_values_admits_no_others) {
    const char *const listed[] = {"ramp=*", "curve=linear", "unit=device", "snap=edges", NULL};
    cr_expect_eq(options_first_unlisted(options_of("{'ramp':'linear:0:1','snap':'edges'}"), listed),
                 OPTION_COUNT);
    cr_expect_eq(options_first_unlisted(options_of("{'ramp':'linear:fwidth'}"), listed), OPTION_ramp);
    cr_expect_eq(options_first_unlisted(options_of("{'ramp':'hard'}"), listed), OPTION_ramp);
    cr_expect_eq(options_first_unlisted(options_of("{'snap':'origin-and-size'}"), listed), OPTION_snap);
    cr_expect_eq(options_first_unlisted(options_of("{'shadow_snap':'up'}"), listed), OPTION_shadow_snap);
}

Test(formulas, the_manual_has_every_option_and_switch_value) {
    const char *manual = contents_of("docs/profiles.md");
    for (const option_info *option = option_table; option < option_table + OPTION_COUNT; option++) {
        const char *row = strstr(manual, text("\n| `%s`", option->name));
        cr_assert(row, "no row for %s", option->name);
        for (size_t i = 0; option->kind == KIND_SWITCH && option->values[i]; i++)
            cr_expect(strstr(row, text("`%s`", option->values[i])), "%s=%s", option->name, option->values[i]);
    }
}
