#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/base/outputs.h"
#include "core/io/arrays/npy.h"

namespace beliefscope {

/// An .npz of a model's outputs. Every list is empty where the file lacks it.
struct SavedOutputs {
    Outputs outputs;
    /// Class indices, kUnlabelled or kOutOfDomain. A file has these or `labelNames`, not both.
    std::vector<int> labels;
    std::vector<std::string> labelNames;
    std::vector<std::string> classes;
    /// Of the images, relative to the file.
    std::vector<std::string> paths;
};

/// An out-of-domain set may carry the labels and classes of some other task.
enum class Labels { Read, Ignore };

/// Needs `logits` or `probabilities`; takes `features`, `labels`, `classes` and `paths`.
SavedOutputs readSavedOutputs(const std::filesystem::path& file, Labels labels = Labels::Read);
void writeSavedOutputs(const std::filesystem::path& file, const SavedOutputs& saved,
                       std::map<std::string, NpyArray> others = {});

/// An .npy with a row for each sample.
Matrix<float> readNpyTable(const std::filesystem::path& file);

// These throw InputError in the name of `file`.

/// From logits, probabilities or their logarithms.
Outputs outputsInFile(const std::filesystem::path& file, Matrix<float> scores);
/// Each must be a class index, kUnlabelled or kOutOfDomain.
std::vector<int> checkedLabels(const std::filesystem::path& file, const std::vector<double>& values, int classCount);

}  // namespace beliefscope
