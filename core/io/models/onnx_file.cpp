#include "core/io/models/onnx_file.h"

#include <protozero/pbf_reader.hpp>

#include <array>
#include <fstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/io/models/onnx_fields.h"

namespace beliefscope {
namespace {

using protozero::pbf_reader;

std::map<std::string, std::string> pairsIn(protozero::data_view message, int field) {
    std::map<std::string, std::string> pairs;
    forEachField(pbf_reader(message), field, [&](protozero::data_view pair) {
        std::string key;
        forEachField(pbf_reader(pair), 1, [&](protozero::data_view text) { key = text.to_string(); });
        forEachField(pbf_reader(pair), 2, [&](protozero::data_view text) { pairs[key] = text.to_string(); });
    });
    return pairs;
}

}  // namespace

bool isOnnxFile(const fs::path& file) {
    // The first field is the format's version, a small number. A safetensors file could start so too, but then has
    // zeros.
    std::array<char, 4> start{};
    std::error_code absent;
    return fs::is_regular_file(file, absent) &&
           std::ifstream(file, std::ios::binary).read(start.data(), start.size()) && start[0] == '\x08' &&
           start[1] > 0 && start[1] < 64 && start[2] >= '\x12';
}

OnnxProperties readOnnxProperties(const fs::path& file) try {
    const std::string content = readFile(file);
    OnnxProperties properties{pairsIn(content, kMetadataOfModel)};
    forEachField(pbf_reader(content), kGraphOfModel, [&](protozero::data_view graph) {
        forEachField(pbf_reader(graph), kInitializerOfGraph, [&](protozero::data_view tensor) {
            const fs::path place = fs::path(pairsIn(tensor, kExternalDataOfTensor)["location"]).lexically_normal();
            if (place.empty()) return;
            if (place.is_absolute() || *place.begin() == "..")
                throw InputError(file, "it keeps its weights outside its own folder, in " + place.string());
            properties.weightFiles.insert(file.parent_path() / place);
        });
    });
    return properties;
} catch (const protozero::exception&) {
    throw InputError(file, "this ONNX model is damaged, or cut short");
}

}  // namespace beliefscope
