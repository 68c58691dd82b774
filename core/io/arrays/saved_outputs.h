#pragma once

#include <map>

#include "core/base/job.h"
#include "core/base/outputs.h"
#include "core/base/paths.h"
#include "core/io/arrays/npy.h"

namespace beliefscope {

/// The content of an .npz file of a model's outputs. A list is empty if the file does not have it.
struct SavedOutputs {
    Outputs outputs;
    /// Class indices, kUnlabelled or kOutOfDomain. A file has these or `labelNames`, not both.
    std::vector<int> labels;
    std::vector<std::string> labelNames;
    std::vector<std::string> classes;
    /// The paths of the images, relative to the file.
    std::vector<std::string> paths;
};

/// Whether to read a file's labels and classes. Those of an out-of-domain set may belong to some other task.
enum class LabelUse { Read, Ignore };

/// Reads an .npz file. It must have `logits`, `probabilities` or `features`, and may have `labels`, `classes` and
/// `paths`.
SavedOutputs readSavedOutputs(const fs::path& file, LabelUse labels = LabelUse::Read, const Job& job = {});
void writeSavedOutputs(const fs::path& file, const SavedOutputs& saved, std::map<std::string, NpyArray> others = {});

/// Reads a .npy file that has a row for each sample.
Matrix<float> readNpyTable(const fs::path& file, const Job& job = {});
/// Returns the rows and columns of that table, from the file's header alone.
std::pair<std::size_t, std::size_t> sizeOfNpyTable(const fs::path& file);

// The following functions use `file` only to name it in an InputError.

/// Makes outputs from scores, which may be logits, probabilities or log-probabilities.
Outputs outputsInFile(const fs::path& file, Matrix<float> scores);
/// Converts `values` to labels. Each must be a class index, kUnlabelled or kOutOfDomain.
std::vector<int> checkedLabels(const fs::path& file, const std::vector<double>& values, int classCount);

}  // namespace beliefscope
