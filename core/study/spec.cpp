#include "core/study/spec.h"

#include <fmt/core.h>

#include "core/base/error.h"

namespace beliefscope {
namespace fs = std::filesystem;

std::vector<fs::path*> pathsOf(StudySpec& spec) {
    std::vector<fs::path*> paths{&spec.model,           &spec.data, &spec.reference, &spec.classes, &spec.labels,
                                 &spec.referenceLabels, &spec.fit};
    for (fs::path& path : spec.moreModels) paths.push_back(&path);
    for (fs::path& path : spec.outOfDomain) paths.push_back(&path);
    for (fs::path& path : spec.added) paths.push_back(&path);
    std::erase_if(paths, [](const fs::path* path) { return path->empty(); });
    return paths;
}

void requireNoSource(const fs::path& file, StudySpec spec) {
    for (const fs::path* source : pathsOf(spec)) {
        std::error_code absent;
        if (fs::equivalent(*source, file, absent))
            throw InputError(file, "this file is read as input, so it is not replaced; choose another name");
    }
}

std::string identityOfData(const StudySpec& spec) {
    if (spec.data.empty()) return fmt::format("{} {}", spec.demo, spec.seed);
    std::error_code unreadable;
    return (fs::weakly_canonical(fs::absolute(spec.data), unreadable) / "").string();
}

}  // namespace beliefscope
