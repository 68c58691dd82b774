#include "core/study/plan.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/data/class_names.h"
#include "core/data/image_folder.h"
#include "core/data/saved_outputs.h"

namespace beliefscope {
namespace fs = std::filesystem;
namespace {

SetSource fromFolder(const fs::path& folder, const Job& job, std::vector<std::string>& warnings) {
    FolderListing listing = listImages(folder, job);
    warnings.insert(warnings.end(), listing.problems.begin(), listing.problems.end());
    SetSource set{.ids = std::move(listing.images), .subfolders = std::move(listing.subfolders)};
    for (const std::string& id : set.ids) {
        set.images.push_back({(folder / id).string()});
        set.labelNames.push_back(foldersOf(id));
    }
    return set;
}

SetSource fromSavedOutputs(const fs::path& file, Role role) {
    SavedOutputs saved = readSavedOutputs(file, role == Role::OutOfDomain ? Labels::Ignore : Labels::Read);
    SetSource set{.ids = saved.paths,
                  .labels = std::move(saved.labels),
                  .labelNames = std::move(saved.labelNames),
                  .classes = std::move(saved.classes)};
    for (const std::string& path : saved.paths) set.images.push_back({(file.parent_path() / path).string()});
    for (std::size_t row = set.ids.size(); row < saved.outputs.size(); ++row) set.ids.push_back(std::to_string(row));
    set.outputs = std::move(saved.outputs);
    return set;
}

SetSource readSource(const fs::path& path, Role role, const Job& job, std::vector<std::string>& warnings) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) throw InputError(path, "there is no such file or folder");
    if (error) throw InputError(path, "cannot be read: " + error.message());
    if (fs::is_directory(status)) return fromFolder(path, job, warnings);
    if (isImageName(path)) return {.ids = {path.filename().string()}, .images = {{path.string()}}};
    if (asciiLower(path.extension().string()) == ".npz") return fromSavedOutputs(path, role);
    throw InputError(path, "this is not a folder of images, an image, or an .npz of saved outputs");
}

/// The file or folder name without its ending, after `parents` of the folders above it.
std::string nameOf(const fs::path& given, int parents) {
    fs::path path = fs::absolute(given).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    fs::path name = fs::is_directory(path) ? path.filename() : path.stem();
    for (int i = 0; i < parents && path.parent_path().has_filename(); ++i) {
        path = path.parent_path();
        name = path.filename() / name;
    }
    return name.string();
}

/// Out-of-domain sets are told apart among themselves only, so that their names in summary.json depend on nothing else.
void nameSets(std::vector<SetSource>& sets) {
    const auto isRival = [](const SetSource& a, const SetSource& b, int parents) {
        return (a.role == Role::OutOfDomain) == (b.role == Role::OutOfDomain) &&
               nameOf(a.path, parents) == nameOf(b.path, parents) && nameOf(a.path, 99) != nameOf(b.path, 99);
    };
    for (auto set = sets.begin(); set != sets.end(); ++set) {
        int parents = 0;
        while (
            std::any_of(sets.begin(), sets.end(), [&](const auto& other) { return isRival(*set, other, parents); })) {
            ++parents;
        }
        set->name = nameOf(set->path, parents);
        const auto twins = std::count_if(sets.begin(), set, [&](const SetSource& other) {
            return other.role == set->role && nameOf(other.path, 99) == nameOf(set->path, 99);
        });
        if (twins > 0) set->name += fmt::format(" ({})", twins + 1);
    }
}

}  // namespace

std::string foldersOf(const std::string& id) {
    const std::size_t slash = id.rfind('/');
    return slash == std::string::npos ? "" : id.substr(0, slash);
}

StudyPlan planFromFiles(const StudySpec& spec, const Job& job) {
    if (spec.data.empty()) throw UsageError("a study needs data: a folder of images, or an .npz of saved outputs");
    StudyPlan plan{.model = spec.model, .preprocessing = spec.preprocessing, .classesFile = spec.classes};
    const auto add = [&](const fs::path& path, Role role) {
        job.report({"Reading " + path.filename().string()});
        plan.sets.push_back(readSource(path, role, job, plan.warnings));
        plan.sets.back().path = path;
        plan.sets.back().role = role;
    };
    if (!spec.reference.empty()) add(spec.reference, Role::Reference);
    add(spec.data, Role::Data);
    for (const fs::path& path : spec.outOfDomain) add(path, Role::OutOfDomain);
    nameSets(plan.sets);
    plan.title = nameOf(spec.data, 0);

    if (!spec.classes.empty()) plan.classes = readClassNames(spec.classes);
    if (!spec.reference.empty() && fs::equivalent(spec.reference, spec.data)) {
        plan.warnings.emplace_back(
            "The reference set is the data itself, so the fit has seen every sample that it judges, and the "
            "results flatter it. Leave the reference set out to cross-fit.");
    }
    return plan;
}

}  // namespace beliefscope
