#include "core/data/model_card.h"

#include "core/data/npz.h"
#include "core/data/preprocessing_json.h"
#include "core/data/text_file.h"

namespace beliefscope {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t kMostMebibytes = 16;

void takeClasses(ModelCard& card, const fs::path& file, const std::string& text) {
    if (!card.classes.names.empty()) return;
    card.classes = classNamesInJson(file, text);
    card.classesFile = file;
}

void takeSteps(ModelCard& card, const Preprocessing& steps, const std::string& origin) {
    if (card.preprocessingOrigin.empty() && steps != Preprocessing()) card.preprocessingOrigin = origin;
    card.preprocessing = card.preprocessing.orElse(steps);
}

void takeCard(ModelCard& card, const fs::path& file, const std::string& text) {
    takeClasses(card, file, text);
    takeSteps(card, readJson(file, text, preprocessingFrom), file.filename().string());
}

bool isThere(const fs::path& file) {
    std::error_code unreadable;
    return fs::is_regular_file(file, unreadable);
}

}  // namespace

ModelCard readModelCard(const fs::path& model) {
    ModelCard card;
    const fs::path folder = model.parent_path();
    for (const fs::path& file : {fs::path(model).replace_extension(".json"), folder / "MODEL.json"}) {
        if (isThere(file)) takeCard(card, file, readText(file, kMostMebibytes));
    }
    if (const auto text = readZipMember(model, "model.json", kMostMebibytes << 20)) takeCard(card, model, *text);
    if (const fs::path file = folder / "config.json"; isThere(file) && card.classes.names.empty()) {
        // Many programs name their settings so.
        const std::string text = readText(file, kMostMebibytes);
        if (text.find("\"id2label\"") != std::string::npos) takeClasses(card, file, text);
    }
    if (const fs::path file = folder / "preprocessor_config.json"; isThere(file))
        takeSteps(card, readJson(file, readText(file, kMostMebibytes), preprocessingOfProcessor), file.filename());
    return card;
}

std::string modelCardJson(const ClassNames& classes, const Preprocessing& steps) {
    Json json = toJson(steps);
    if (!classes.names.empty()) json["classes"] = classes.names;
    if (!classes.aliases.empty()) json["aliases"] = classes.aliases;
    return json.dump();
}

}  // namespace beliefscope
