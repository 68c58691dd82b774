#include "core/scene/lesson.h"

#include <fmt/core.h>

#include "core/base/folders.h"
#include "core/base/named.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostSteps = 100;
/// The text is shown in a strip under the views, and must not crowd them out.
constexpr std::size_t kMostBytesInStep = 1200;

std::string nameOf(const fs::path& file) {
    const std::string stem = file.stem().string();
    return stem.substr(std::min(stem.find_first_not_of("0123456789-"), stem.size() - 1));
}

class LessonReader {
public:
    explicit LessonReader(const fs::path& file) : folder_(file.parent_path()), lesson_{.name = nameOf(file)} {}

    /// Reads one line of a lesson. Throws UsageError.
    void take(std::string_view line) {
        if (line.starts_with("##")) return startStep(trimmed(line.substr(2)));
        if (line.starts_with('@')) return assign(line.substr(1));
        if (line.starts_with('#') && lesson_.title.empty()) {
            lesson_.title = trimmed(line.substr(1));
        } else if (line.empty()) {
            isInTask_ = false;
        } else {
            addWords(line);
        }
    }

    const Lesson& lesson() const { return lesson_; }

private:
    void startStep(std::string_view title) {
        if (lesson_.steps.size() == kMostSteps)
            throw UsageError(fmt::format("a lesson has {} steps at most", kMostSteps));
        Scene scene = lesson_.steps.empty() ? Scene() : lesson_.steps.back().scene;
        lesson_.steps.push_back({.title = std::string(title), .scene = std::move(scene)});
        isInTask_ = false;
    }

    void assign(std::string_view setting) {
        if (lesson_.steps.empty()) throw UsageError("a setting belongs in a step, after a line that starts with ##");
        const std::size_t gap = std::min(setting.find_first_of(" \t"), setting.size());
        Scene& scene = lesson_.steps.back().scene;
        scene.assign(setting.substr(0, gap), setting.substr(gap));
        fs::path& table = scene.page == Scene::Page::Cluster ? scene.cluster.table : scene.data.file;
        if (setting.substr(0, gap) == "table") table = folder_ / table;
    }

    void addWords(std::string_view line) {
        constexpr std::string_view kTask = "Try:";
        if (line.starts_with(kTask) && !lesson_.steps.empty()) {
            isInTask_ = true;
            line = trimmed(line.substr(kTask.size()));
        }
        std::string& words = lesson_.steps.empty() ? lesson_.summary
                             : isInTask_           ? lesson_.steps.back().task
                                                   : lesson_.steps.back().text;
        words.append(words.empty() ? "" : " ").append(line);
        if (words.size() > kMostBytesInStep)
            throw UsageError(
                fmt::format("this text is over {} bytes long; split it into more steps", kMostBytesInStep));
    }

    fs::path folder_;
    Lesson lesson_;
    bool isInTask_ = false;
};

}  // namespace

Lesson readLesson(const fs::path& file) {
    const std::string text = readText(file, 1);
    const std::vector<std::string_view> lines = split(text, '\n');
    LessonReader reader(file);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        try {
            reader.take(trimmed(lines[index]));
        } catch (const UsageError& error) {
            throw InputError(file, fmt::format("line {}: {}", index + 1, error.what()));
        }
    }
    if (reader.lesson().title.empty()) throw InputError(file, "a lesson needs a title, on a line that starts with #");
    if (reader.lesson().steps.empty())
        throw InputError(file, "a lesson needs steps, each under a line that starts with ##");
    return reader.lesson();
}

std::vector<fs::path> bundledLessons() {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(shareFolder() / "lessons", missing)) {
        if (entry.path().extension() == kLessonEnding) files.push_back(entry.path());
    }
    std::ranges::sort(files, [](const fs::path& a, const fs::path& b) { return isNaturallyBefore(a, b); });
    return files;
}

Lesson findLesson(const std::string& nameOrFile) {
    if (fs::path(nameOrFile).has_extension()) return readLesson(nameOrFile);
    struct Bundled {
        std::string name;
        fs::path file;
    };
    std::vector<Bundled> bundled;
    for (const fs::path& file : bundledLessons()) bundled.push_back({nameOf(file), file});
    return readLesson(findNamed(bundled, nameOrFile, "lesson").file);
}

std::optional<Lesson> lessonAfter(const Lesson& lesson) try {
    const std::vector<fs::path> files = bundledLessons();
    const auto own = std::ranges::find(files, lesson.name, nameOf);
    if (files.end() - own < 2 || readLesson(*own).title != lesson.title) return std::nullopt;
    return readLesson(*std::next(own));
} catch (const InputError&) {
    return std::nullopt;  // the Lessons menu shows what is wrong with it
}

}  // namespace beliefscope
