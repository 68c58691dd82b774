#include "app/scene_options.h"

#include "app/flags.h"

namespace beliefscope::app {
namespace {

void assign(Scene& scene, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw UsageError("--scene takes key=value, not \"" + std::string(assignment) + "\"");
    scene.assign(assignment.substr(0, equals), assignment.substr(equals + 1));
}

bool isShow(const std::string& assignment) {
    return assignment.starts_with("show=");
}

}  // namespace

void LessonOptions::addTo(CLI::App& command) {
    CLI::Option* lesson =
        addFlag(command, "--lesson", "NAME|FILE", "A lesson that comes with the program, or a .lesson file",
                [this](const std::string& text) { name_ = pathFrom(text); });
    addFlag(command, "--step", "N", "The lesson's step, from 1", [this](const std::string& text) {
        step_ = parseNumber<std::size_t>(text).value_or(0);
        if (step_ == 0) throw UsageError("the step must be a whole number from 1, not \"" + text + "\"");
    })->needs(lesson);
}

std::optional<Lesson> LessonOptions::lesson() const {
    if (name_.empty()) return std::nullopt;
    Lesson found = findLesson(name_);
    if (step_ > found.steps.size()) throw UsageError("this lesson ends at step " + std::to_string(found.steps.size()));
    return found;
}

Project setScene(Scene& scene, const StudyOptions& study, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) {
        if (isShow(assignment)) assign(scene, assignment);
    }
    const bool isUsersStudy = scene.page == Scene::Page::Study && scene.demo.empty();
    Project project =
        isUsersStudy
            ? study.project()
            : study.over({.spec = specOf(scene), .settings = scene.settings, .rejectShare = scene.rejectShare});
    scene.settings = project.settings;
    scene.rejectShare = project.rejectShare;
    scene.data.seed = project.spec.seed;
    scene.network.loss = project.spec.demoLoss;
    for (const std::string& assignment : assignments) {
        if (!isShow(assignment)) assign(scene, assignment);
    }
    project.settings = scene.settings;
    project.rejectShare = scene.rejectShare;
    project.spec.seed = scene.data.seed;
    project.spec.demoLoss = scene.network.loss;
    return project;
}

}  // namespace beliefscope::app
