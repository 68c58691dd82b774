#include "core/io/models/model_card.h"

#include "core/io/arrays/npz.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/models/onnx_file.h"
#include "core/io/models/prior_json.h"
#include "core/io/models/prototypes_json.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr std::uintmax_t kMostMebibytes = 64;

void takeClasses(ModelCard& card, const fs::path& file, const std::string& text) {
    if (!card.classes.names.empty()) return;
    card.classes = classNamesInJson(file, text);
    card.classesFile = file;
}

void takeSteps(ModelCard& card, const Preprocessing& steps, const std::string& origin) {
    if (card.preprocessingOrigin.empty() && steps != Preprocessing()) card.preprocessingOrigin = origin;
    card.preprocessing = card.preprocessing.orElse(steps);
}

std::vector<Attributes::Column> columnsIn(const Json& json) {
    std::vector<Attributes::Column> columns;
    if (!has(json, "columns")) return columns;
    for (const Json& column : json["columns"])
        columns.push_back({column.at("name").get<std::string>(), column.value("words", std::vector<std::string>())});
    return columns;
}

bool saysFeatures(const Json& json) {
    return has(json, "gives") && json["gives"] == "features";
}

bool saysBgr(const Json& processor) {
    return has(processor, "do_flip_channel_order") && processor["do_flip_channel_order"] == true;
}

void takeCard(ModelCard& card, const fs::path& file, const std::string& text) {
    takeClasses(card, file, text);
    takeSteps(card, readJson(file, text, preprocessingFrom), file.filename().string());
    if (readJson(file, text, saysFeatures)) card.givesFeatures = true;
    if (!card.prior) card.prior = readJson(file, text, priorIn);
    if (card.columns.empty()) card.columns = readJson(file, text, columnsIn);
    if (!card.prototypes) card.prototypes = readJson(file, text, prototypesIn);
}

void takeMetadata(ModelCard& card, const fs::path& model, std::map<std::string, std::string> metadata) {
    if (metadata.contains("model.json")) takeCard(card, model, metadata["model.json"]);
    for (const char* key : {"names", "classes", "class_names", "labels", "id2label"}) {
        if (!card.classes.names.empty() || !metadata.contains(key)) continue;
        card.classes = classNamesInMetadata(model, metadata[key]);
        card.classesFile = model;
    }
    if (metadata["author"] != "Ultralytics") return;
    if (metadata.contains("task") && metadata["task"] != "classify")
        throw InputError(
            model, "this is an Ultralytics model for the task \"" + metadata["task"] + "\", and not a classifier");
    // Its classifiers take a centre crop, with pixels from 0 to 1.
    Preprocessing steps{.mean = {0}, .deviation = {1}};
    if (metadata.contains("imgsz"))
        steps.size = readJson(model, "{\"size\": " + metadata["imgsz"] + '}', preprocessingFrom).size;
    takeSteps(card, steps, model.filename().string());
}

/// Ultralytics stores the same keys in a TorchScript file as in an ONNX file, as one JSON object.
std::map<std::string, std::string> ultralyticsMetadata(const Json& json) {
    std::map<std::string, std::string> metadata{{"author", "Ultralytics"}};
    for (const char* key : {"task", "imgsz", "names"}) {
        if (has(json, key)) metadata[key] = json[key].is_string() ? json[key].get<std::string>() : json[key].dump();
    }
    return metadata;
}

}  // namespace

ModelCard readModelCard(const fs::path& model) {
    ModelCard card;
    const fs::path folder = model.parent_path();
    for (const fs::path& file : {fs::path(model).replace_extension(".json"), folder / "MODEL.json"}) {
        if (isThere(file)) takeCard(card, file, readText(file, kMostMebibytes));
    }
    const auto ownCard = readZipMember(model, "model.json", kMostMebibytes << 20);
    if (ownCard) takeCard(card, model, *ownCard);
    if (isOnnxFile(model)) takeMetadata(card, model, readOnnxProperties(model).metadata);
    if (const auto text = readZipMember(model, "config.txt", kMostMebibytes << 20);
        text && text->find("\"imgsz\"") != std::string::npos)
        takeMetadata(card, model, readJson(model, *text, ultralyticsMetadata));
    if (const fs::path file = folder / "config.json"; isThere(file) && card.classes.names.empty()) {
        // Many programs have a config.json, so it is only parsed if it looks like Hugging Face's.
        const std::string text = readText(file, kMostMebibytes);
        if (text.find("\"id2label\"") != std::string::npos) takeClasses(card, file, text);
    }
    if (const fs::path file = folder / "preprocessor_config.json"; isThere(file)) {
        const std::string text = readText(file, kMostMebibytes);
        if (!ownCard && readJson(file, text, saysBgr))
            throw InputError(file,
                             "the model takes BGR images. Use the import command on its folder, which allows for that");
        takeSteps(card, readJson(file, text, preprocessingOfProcessor), file.filename());
    }
    return card;
}

std::string modelCardJson(const ClassNames& classes, const Preprocessing& steps) {
    return modelCardJson({.classes = classes, .preprocessing = steps});
}

std::string modelCardJson(const ModelCard& card) {
    Json json = toJson(card.preprocessing);
    if (!card.classes.names.empty()) json["classes"] = card.classes.names;
    if (!card.classes.aliases.empty()) json["aliases"] = card.classes.aliases;
    addPrior(json, card.prior);
    if (card.prototypes) addPrototypes(json, *card.prototypes);
    for (const Attributes::Column& column : card.columns) {
        Json& entry = json["columns"].emplace_back(Json{{"name", column.name}});
        if (!column.levels.empty()) entry["words"] = column.levels;
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace beliefscope
