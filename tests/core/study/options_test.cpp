#include "core/study/options.h"

#include "core/base/files.h"
#include "core/project/project.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("each option that is saved comes back from a project file") {
    const TemporaryFolder folder;
    const std::map<std::string, std::string> texts{
        {"loss", "contrastive-center"}, {"folder_order", "numeric"}, {"seed", "7"},
        {"model_output", "2"},          {"table_kind", "logits"},    {"attack", "0.25"}};
    StudySpec spec{.trust = Trust::Ask};
    StudySpec defaults;
    for (const StudyOption& option : optionsOf(spec)) {
        if (!option.isSaved) continue;
        option.assign(texts.contains(option.key) ? texts.at(option.key) : (folder / option.key).string());
        const auto isDefault = [&](auto* own) {
            return *own == *std::get<decltype(own)>(optionOf(defaults, option.key).value);
        };
        CHECK_FALSE(std::visit(isDefault, option.value));
    }
    writeProject(folder / "all.beliefscope", {.spec = spec});
    CHECK(readProject(folder / "all.beliefscope").spec == spec);
}

TEST_CASE("a change of files drops just what was made for the old ones") {
    const TemporaryFolder folder;
    for (const char* name : {"a.pt", "copy.pt"}) writeFile(folder / name, "one");
    writeFile(folder / "b.pt", "two");
    for (const char* name : {"monday/1.ppm", "monday/2.ppm", "tuesday/2.ppm", "backup/monday/1.ppm"})
        writePlainImage(folder / name, {0, 0, 0});
    const StudySpec before{.model = folder / "a.pt",
                           .moreModels = {"twin.pt"},
                           .data = folder / "monday",
                           .fit = "fit.npz",
                           .givesEvidence = true,
                           .attack = 0.1,
                           .referenceSamples = {"data:1.ppm", "data:2.ppm"},
                           .added = {"x.png"}};
    // Checks that changing one path makes the same change as `expected`, with so many warnings.
    const auto check = [&](fs::path StudySpec::*member, const char* name, std::size_t warnings, const auto& expected) {
        StudySpec spec = before;
        spec.*member = folder / name;
        StudySpec wanted = spec;
        expected(wanted);
        CHECK(dropOutdated(spec, before).size() == warnings);
        CHECK(spec == wanted);
    };
    check(&StudySpec::model, "copy.pt", 0, [](StudySpec&) {});
    check(&StudySpec::data, "backup/monday", 0, [](StudySpec&) {});
    check(&StudySpec::model, "b.pt", 2, [](StudySpec& spec) {
        spec.fit.clear();
        spec.moreModels.clear();
    });
    check(&StudySpec::reference, "tuesday", 2, [](StudySpec& spec) {
        spec.fit.clear();
        spec.referenceSamples.clear();
    });
    check(&StudySpec::data, "tuesday", 2, [](StudySpec& spec) {
        spec.added.clear();
        spec.referenceSamples = {"data:2.ppm"};
    });
}

}  // namespace beliefscope::test
